// One function in five languages, for tests of twins and drift.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace cognate::tests {

inline const std::string kScoreJava = R"(class Grader {
  int score(int[] marks, int limit) {
    int total = 0;
    for (int i = 0; i < marks.length; i++) {
      if (marks[i] < limit && !this.strict) {
        total += marks[i] * 3;
      } else if (marks[i] == 100) {
        total += bonus(total, limit);
      }
    }
    return Math.min(total, 250);
  }
}
)";

inline const std::string kScorePython = R"(class Grader:
    def score(self, marks, limit):
        total = 0
        for i in range(len(marks)):
            if marks[i] < limit and not self.strict:
                total += marks[i] * 3
            elif marks[i] == 100:
                total += self.bonus(total, limit)
        return min(total, 250)
)";

inline const std::string kScoreGo = R"(package grader

func (g *Grader) Score(marks []int, limit int) int {
	total := 0
	for i := 0; i < len(marks); i++ {
		if limit > marks[i] && !g.strict {
			total += marks[i] * 3
		} else if marks[i] == 100 {
			total += g.Bonus(total, limit)
		}
	}
	return min(total, 250)
}
)";

inline const std::string kScoreTypeScript = R"(class Grader {
  score(marks: number[], limit: number): number {
    let total = 0;
    for (let i = 0; i < marks.length; i++) {
      if (marks[i] < limit && !this.strict) {
        total += marks[i] * 3;
      } else if (marks[i] === 100) {
        total += this.bonus(total, limit);
      }
    }
    return Math.min(total, 250);
  }
}
)";

inline const std::string kScoreRust = R"(impl Grader {
    fn score(&self, marks: &[i64], limit: i64) -> i64 {
        let mut total = 0;
        for i in 0..marks.len() {
            if marks[i] < limit && !self.strict {
                total += marks[i] * 3i64;
            } else if marks[i] == 100 {
                total += self.bonus(total, limit);
            }
        }
        std::cmp::min(total, 250)
    }
}
)";

// With every `from` replaced; there must be one.
inline std::string with(std::string text, std::string_view from, std::string_view to) {
  auto at = text.find(from);
  if (at == std::string::npos) throw std::invalid_argument("no " + std::string(from));
  for (; at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

}  // namespace cognate::tests
