#include <gmock/gmock.h>

#include "models/files/graph_network.h"
#include "tests/support/folder.h"

namespace cognate::tests {
namespace {

TEST(GraphExamples, ReadBackAsTheyWereWritten) {
  const models::Graph one{{{1, 2}, {3, 0, 0, 0, 0, 4}}, {{0, 1, models::EdgeType::Operand}}};
  const models::Graph other{{{5}}, {}};
  models::GraphExamples examples{.metadata = {{"classes", "3"}}};
  examples.add({&other, 0, 1});
  examples.add({&one, 2, 0.25});
  const Folder folder;
  examples.write(folder / "examples");

  std::vector<models::Graph> graphs;
  const auto training_set = models::GraphExamples::read(folder / "examples").training_set(graphs);
  EXPECT_EQ(training_set.classes, 3);
  ASSERT_EQ(training_set.examples.size(), 2);
  EXPECT_EQ(training_set.examples[0].graph->nodes, other.nodes);
  const auto& [graph, label, weight] = training_set.examples[1];
  EXPECT_EQ(graph->nodes, one.nodes);
  EXPECT_THAT(graph->edges,
              testing::ElementsAre(testing::FieldsAre(0, 1, models::EdgeType::Operand)));
  EXPECT_EQ(label, 2);
  EXPECT_EQ(weight, 0.25);
}

}  // namespace
}  // namespace cognate::tests
