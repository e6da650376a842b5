#include "models/networks/training_loop.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "models/networks/tensors.h"
#include "support/error.h"

namespace cognate::models {
namespace {

constexpr std::string_view kCheckpoint = "checkpoint";
constexpr double kSecondsPerCheckpoint = 60;
constexpr double kSecondsPerReport = 10;

// Newton-Schulz steps that bring every singular value near 1.
torch::Tensor orthogonalised(const torch::Tensor& matrix) {
  if (matrix.size(0) > matrix.size(1)) return orthogonalised(matrix.t().contiguous()).t();
  torch::Tensor result = (matrix / (matrix.norm() + 1e-7)).to(training_precision(matrix.device()));
  for (int step = 0; step < 5; ++step) {
    const torch::Tensor square = result.mm(result.t());
    result =
        torch::addmm(result, torch::addmm(square, square, square, -4.775, 2.0315), result, 3.4445);
  }
  return result;
}

// RAdam (Liu et al.), and Muon (Jordan et al.) for the chosen matrices; libtorch lacks both.
class Optimiser {
 public:
  Optimiser(std::vector<torch::Tensor> parameters, const std::vector<torch::Tensor>& matrices)
      : parameters_(std::move(parameters)) {
    for (const torch::Tensor& parameter : parameters_) {
      by_muon_.push_back(std::ranges::any_of(
          matrices, [&](const torch::Tensor& matrix) { return matrix.is_same(parameter); }));
      means_.push_back(torch::zeros_like(parameter));
      squares_.push_back(torch::zeros_like(parameter));
    }
  }

  void step(std::int64_t count, double rate, double weight_decay) {
    const torch::NoGradGuard no_gradient;
    const auto t = static_cast<double>(count);
    const double mean_bias = 1 - std::pow(kMeanDecay, t);
    const double square_bias = 1 - std::pow(kSquareDecay, t);
    const double limit = (2 / (1 - kSquareDecay)) - 1;
    const double length = limit - (2 * t * (1 - square_bias) / square_bias);
    for (std::size_t index = 0; index < parameters_.size(); ++index) {
      torch::Tensor& parameter = parameters_[index];
      const torch::Tensor gradient = std::exchange(parameter.mutable_grad(), {});
      if (!gradient.defined()) continue;
      if (parameter.dim() > 1) parameter.mul_(1 - (rate * weight_decay));
      if (by_muon_[index]) {
        means_[index].lerp_(gradient, 1 - kMomentum);
        // Scaled to the size of a RAdam update, so that one rate serves both.
        const double scale = 0.2 * std::sqrt(std::max(parameter.size(0), parameter.size(1)));
        parameter.add_(orthogonalised(gradient.lerp_(means_[index], kMomentum)), -rate * scale);
        continue;
      }
      means_[index].lerp_(gradient, 1 - kMeanDecay);
      squares_[index].mul_(kSquareDecay).addcmul_(gradient, gradient, 1 - kSquareDecay);
      if (length <= 5) {
        parameter.add_(means_[index], -rate / mean_bias);
        continue;
      }
      const double rectifier =
          std::sqrt((length - 4) * (length - 2) * limit / ((limit - 4) * (limit - 2) * length));
      // The floor keeps rarely used rows out of the slow denormal range.
      parameter.addcdiv_(means_[index], squares_[index].clamp_min_(1e-20).sqrt().add_(1e-8),
                         -rate * rectifier * std::sqrt(square_bias) / mean_bias);
    }
  }

  template <typename Visit>
  void each_moment(Visit visit) {
    for (std::size_t index = 0; index < parameters_.size(); ++index) {
      visit("mean." + std::to_string(index), means_[index]);
      visit("square." + std::to_string(index), squares_[index]);
    }
  }

 private:
  static constexpr double kMeanDecay = 0.9;
  static constexpr double kSquareDecay = 0.99;
  static constexpr double kMomentum = 0.95;

  std::vector<torch::Tensor> parameters_;
  std::vector<bool> by_muon_;
  std::vector<torch::Tensor> means_;
  std::vector<torch::Tensor> squares_;
};

void save(const TrainingPlan& plan, const torch::nn::Module& module, Optimiser& optimiser,
          const TrainingProgress& progress) {
  TensorFile file(kCheckpoint);
  put_module(file, "weight.", module);
  optimiser.each_moment(
      [&](const std::string& name, auto& moment) { put_tensor(file, name, moment); });
  file.metadata["step"] = std::to_string(progress.step);
  file.metadata["seconds"] = std::to_string(std::lround(progress.seconds));
  file.write(plan.checkpoint);
}

TrainingProgress resume(const TrainingPlan& plan, torch::nn::Module& module, Optimiser& optimiser) {
  if (plan.checkpoint.empty() || !std::filesystem::exists(plan.checkpoint)) return {};
  const TensorFile file = TensorFile::read(plan.checkpoint, kCheckpoint);
  fill_module(file, "weight.", module);
  optimiser.each_moment(
      [&](const std::string& name, auto& moment) { fill_tensor(file, name, moment); });
  return {.step = file.integer("step", 0, INT64_MAX),
          .seconds = static_cast<double>(file.integer("seconds", 0, INT32_MAX))};
}

double share_done(const TrainingPlan& plan, const TrainingProgress& progress) {
  const double of_steps = static_cast<double>(progress.step) / static_cast<double>(plan.steps);
  const double of_time = plan.budget_seconds > 0 ? progress.seconds / plan.budget_seconds : 0;
  return std::min(1.0, std::max(of_steps, of_time));
}

}  // namespace

torch::Device start_training(const TrainingPlan& plan) {
#ifdef __GLIBC__
  // Otherwise each large tensor is mapped afresh, and page faults take a third of the time.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, INT32_MAX);
#endif
  torch::set_num_threads(plan.threads);
  torch::manual_seed(plan.seed);
  at::globalContext().setFlushDenormal(true);
  return choose_device(plan.device);
}

Metadata run_training(torch::nn::Module& module, const TrainingPlan& plan, const BatchLoss& loss) {
  return run_training(module, plan, {}, [&](const TrainingProgress& progress) {
    std::mt19937_64 random((plan.seed << 32U) + progress.step);
    return loss(random);
  });
}

Metadata run_training(torch::nn::Module& module, const TrainingPlan& plan,
                      const std::vector<torch::Tensor>& matrices,
                      const std::function<torch::Tensor(const TrainingProgress&)>& loss) {
  Optimiser optimiser(module.parameters(), matrices);
  TrainingProgress progress = resume(plan, module, optimiser);
  const auto start =
      std::chrono::steady_clock::now() - std::chrono::duration<double>(progress.seconds);
  double saved_at = progress.seconds;
  TrainingProgress reported = progress;
  double loss_sum = 0;

  module.train();
  for (progress.done = share_done(plan, progress); progress.done < 1;) {
    const torch::Tensor value = loss(progress);
    value.backward();
    loss_sum += value.item<double>();
    if (!std::isfinite(loss_sum)) throw Error("training diverged; lower the learning rate");
    const double schedule = std::min(1.0, 0.02 + ((1 - progress.done) / 0.7));
    optimiser.step(++progress.step, plan.learning_rate * schedule, plan.weight_decay);

    progress.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    progress.done = share_done(plan, progress);
    if (progress.seconds - reported.seconds >= kSecondsPerReport || progress.done >= 1) {
      progress.loss =
          std::exchange(loss_sum, 0) / static_cast<double>(progress.step - reported.step);
      if (plan.on_progress) plan.on_progress(progress);
      reported = progress;
    }
    if (!plan.checkpoint.empty() && progress.seconds - saved_at >= kSecondsPerCheckpoint) {
      save(plan, module, optimiser, progress);
      saved_at = progress.seconds;
    }
  }
  module.eval();
  at::globalContext().setFlushDenormal(false);
  if (!plan.checkpoint.empty()) std::filesystem::remove(plan.checkpoint);
  return {{"steps", std::to_string(progress.step)},
          {"learning_rate", std::to_string(plan.learning_rate)},
          {"weight_decay", std::to_string(plan.weight_decay)},
          {"seed", std::to_string(plan.seed)}};
}

}  // namespace cognate::models
