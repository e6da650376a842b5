#include "models/files/tensor_file.h"

#include <gmock/gmock.h>

#include <random>

#include "support/error.h"
#include "tests/support/folder.h"

namespace cognate::models {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class TensorFileTest : public testing::Test {
 protected:
  TensorFileTest() {
    TensorFile file("sample");
    file.put("values", std::vector<float>{1.5F, -2, 3});
    file.metadata["width"] = "3";
    file.write(path);
  }

  const tests::Folder folder;
  const std::filesystem::path path = folder / "weights.safetensors";
};

TEST_F(TensorFileTest, ReadsBackWhatWasWritten) {
  const TensorFile file = TensorFile::read(path, "sample");
  EXPECT_THAT(file.get<float>("values"), testing::ElementsAre(1.5F, -2, 3));
  EXPECT_EQ(file.integer("width", 1, 8), 3);
  EXPECT_THROW(file.integer("width", 4, 8), Error);
  EXPECT_THROW(file.get<std::uint32_t>("values"), Error);
  EXPECT_THAT([&] { TensorFile::read(path, "other"); },
              ThrowsMessage<Error>(HasSubstr("holds sample, not other")));
}

TEST_F(TensorFileTest, ASizeThatIsNoWholeNumberIsRefused) {
  for (const std::string sizes :
       {R"("shape":[1.5],"data_offsets":[0,1])", R"("shape":[1],"data_offsets":[1e30,1])"}) {
    const std::string header = R"({"a":{"dtype":"U8",)" + sizes + "}}";
    folder.write("weights.safetensors",
                 static_cast<char>(header.size()) + std::string(7, '\0') + header + "x");
    EXPECT_THAT([&] { TensorFile::read_foreign(path); },
                ThrowsMessage<Error>(HasSubstr("weights.safetensors is damaged: its header")));
  }
}

TEST_F(TensorFileTest, AnyCutOrChangedByteIsRefusedByNameOrHarmless) {
  const std::string whole = folder.read("weights.safetensors");
  std::mt19937 random(3);
  for (std::size_t at = 0; at < whole.size(); ++at) {
    folder.write("weights.safetensors", whole.substr(0, at));
    EXPECT_THAT([&] { TensorFile::read(path, "sample"); },
                ThrowsMessage<Error>(HasSubstr("weights.safetensors")));
    std::string changed = whole;
    changed[at] = static_cast<char>(random());
    folder.write("weights.safetensors", changed);
    try {
      EXPECT_THAT(TensorFile::read(path, "sample").get<float>("values"),
                  testing::ElementsAre(1.5F, -2, 3));
    } catch (const Error& error) {
      EXPECT_THAT(error.what(), HasSubstr("weights.safetensors"));
    }
  }
}

}  // namespace
}  // namespace cognate::models
