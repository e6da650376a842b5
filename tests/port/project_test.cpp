// Changes that reach beyond one function: names from other files, signatures and their callers.
#include <gmock/gmock.h>

#include "tests/support/folder.h"
#include "tests/support/http_server.h"
#include "tests/support/ports.h"
#include "tests/support/program.h"
#include "tests/support/tariff.h"

namespace cognate::tests {
namespace {

using testing::HasSubstr;

const std::string kJava = R"(package shop;

public class Parcel {
    static int parcelFee(int weight, int zone) {
        int totalFee = 40;
        for (int i = 0; i < 3; i++) {
            if (weight > 50 && zone != 2) {
                totalFee += weight + 3;
            } else {
                totalFee += zone + 7;
            }
        }
        return totalFee;
    }

    static int crateFee(int crates, int depot) {
        int crateTotal = 15;
        while (crates > 0) {
            crateTotal += parcelFee(crates + 12, depot);
            crates -= 1;
        }
        switch (depot) {
            case 1:
                return crateTotal + 11;
            case 2:
                return crateTotal + 23;
            default:
                return crateTotal;
        }
    }
}
)";

const std::string kPython = R"(import sys


def parcel_fee(weight: int, zone: int) -> int:
    total_fee = 40
    for i in range(3):
        if weight > 50 and zone != 2:
            total_fee += weight + 3
        else:
            total_fee += zone + 7
    return total_fee


def crate_fee(crates: int, depot: int) -> int:
    crate_total = 15
    while crates > 0:
        crate_total += parcel_fee(crates + 12, depot)
        crates -= 1
    if depot == 1:
        return crate_total + 11
    elif depot == 2:
        return crate_total + 23
    else:
        return crate_total
)";

class PortProject : public testing::Test {
 protected:
  void change(const std::string& text) {
    commit_all(folder.path());
    folder.write("java/Parcel.java", text);
  }
  Outcome port(std::vector<std::string> arguments = {}) const {
    arguments.insert(arguments.begin(), {"port", "--write"});
    return run_cognate(folder.path(), std::move(arguments));
  }

  Folder folder{{"java/Parcel.java", kJava}, {"py/parcel.py", kPython}};
  const std::string with_parameter =
      with(with(with(kJava, "int zone)", "int zone, boolean isFragile)"), "zone != 2",
                "zone != 2 && !isFragile"),
           "12, depot)", "12, depot, false)");
};

TEST_F(PortProject, GivesAParameterAndItsArgumentsTogether) {
  change(with_parameter);
  EXPECT_EQ(port().status, 0);
  EXPECT_EQ(folder.read("py/parcel.py"),
            with(with(with(kPython, "zone: int)", "zone: int, is_fragile: bool)"), "zone != 2",
                      "zone != 2 and not is_fragile"),
                 "12, depot)", "12, depot, False)"));
}

TEST_F(PortProject, LeavesBothIfACallerWouldBreak) {
  folder.write("tests/check.py", "def check():\n    assert parcel_fee(1, 2) == 67\n");
  change(with_parameter);
  const Outcome outcome = port();
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out,
              testing::AllOf(HasSubstr("the call at tests/check.py:2 would not follow"),
                             HasSubstr("it calls `parcel_fee` in a new way")));
  EXPECT_EQ(folder.read("py/parcel.py"), kPython);
}

TEST_F(PortProject, FollowsASignatureIntoItsHeader) {
  const std::string body =
      kJava.substr(kJava.find("    static int"), kJava.rfind('}') - kJava.find("    static int"));
  folder.write("c/parcel.h", "#include <stdbool.h>\nint parcelFee(int weight, int zone);\n");
  folder.write("c/parcel.c", "#include \"parcel.h\"\n" + with(body, "static ", ""));
  change(with_parameter);
  EXPECT_THAT(port().out, HasSubstr(": compiled\n"));
  EXPECT_THAT(folder.read("c/parcel.h"),
              HasSubstr("int parcelFee(int weight, int zone, bool isFragile);"));
}

TEST_F(PortProject, CallsAndImportsAFunctionOfAnotherFile) {
  folder.write("java/Limits.java",
               "package shop;\nclass Limits {\n    static int capAt(int most, int value) { return "
               "value > most ? most : value; }\n}\n");
  folder.write(
      "py/limits.py",
      "def cap_at(most: int, value: int) -> int:\n    return most if value > most else value\n");
  folder.write("py/other.py",
               "from limits import cap_at, floor_at\n\n\ndef use():\n    return cap_at(1, 2)\n");
  change(with(kJava, "return totalFee;", "return Limits.capAt(9000, totalFee);"));
  EXPECT_EQ(port().status, 0);
  EXPECT_EQ(folder.read("py/parcel.py"),
            with(with(kPython, "sys\n", "sys\nfrom limits import cap_at\n"), "return total_fee",
                 "return cap_at(9000, total_fee)"));
}

TEST_F(PortProject, WritesACaseAsABranchOfAChain) {
  change(with(kJava, "            default:",
              "            case 5:\n                return crateTotal - 4;\n            default:"));
  EXPECT_EQ(port().status, 0);
  EXPECT_THAT(folder.read("py/parcel.py"),
              HasSubstr("+ 23\n    elif depot == 5:\n        return crate_total - 4\n    else:\n"));
}

TEST_F(PortProject, CarriesARewordedMessage) {
  const std::string java = with(kJava, "        int totalFee",
                                "        if (weight < 0) throw new IllegalArgumentException(\"no "
                                "weight\");\n        int totalFee");
  folder.write("java/Parcel.java", java);
  folder.write(
      "py/parcel.py",
      with(kPython, "    total_fee = 40",
           "    if weight < 0:\n        raise ValueError('no weight')\n    total_fee = 40"));
  change(with(java, "no weight", "the weight is negative"));
  EXPECT_EQ(port().status, 0);
  EXPECT_THAT(folder.read("py/parcel.py"), HasSubstr("ValueError('the weight is negative')"));
}

TEST_F(PortProject, DoesNotCarryItsOwnEditOnToASibling) {
  const std::size_t start = kPython.find("def parcel_fee");
  const std::string sibling =
      with(kPython.substr(start, kPython.find("def crate") - start), "parcel_fee", "letter_fee");
  folder.write("py/parcel.py", with(kPython, "def crate", sibling + "def crate"));
  folder.write("java/Parcel.java",
               with(kJava, "    static int crateFee",
                    "    static int letterFee(int weight, int zone) {\n        return "
                    "Letters.fee(weight, zone);\n    }\n\n    static int crateFee"));
  const std::string original = folder.read("java/Parcel.java");
  change(with(original, "> 50", "> 60"));
  folder.write("py/parcel.py", with(folder.read("py/parcel.py"),
                                    "parcel_fee(weight: int, zone: int) -> int:\n    total_fee = "
                                    "40\n    for i in range(3):\n        if weight > 50",
                                    "parcel_fee(weight: int, zone: int) -> int:\n    total_fee = "
                                    "40\n    for i in range(3):\n        if weight > 60"));
  EXPECT_EQ(run_cognate(folder.path(), {"drift", "--format=json"}).json()["notes"].at(0)["kind"],
            "sibling");
  EXPECT_THAT(port().out, HasSubstr("Nothing to port."));
}

TEST_F(PortProject, MakesAModelsProposalOnlyIfTheTestsPass) {
  const std::size_t start = kPython.find("def parcel_fee");
  const std::string proposal = with(kPython.substr(start, kPython.find("\n\n\ndef crate") - start),
                                    "zone + 7", "zone + tariff.lookup(zone)");
  const HttpServer server(
      [&](const auto&) { return chat_reply("```python\n" + proposal + "\n```"); });
  change(with(kJava, "zone + 7", "zone + Tariff.lookup(zone)"));
  EXPECT_THAT(port({"--model", server.url() + "#any"}).out,
              testing::AllOf(HasSubstr("the draft is the model's"),
                             HasSubstr("+ total_fee += zone + tariff.lookup(zone)")));
  EXPECT_EQ(
      port({"--model", server.url() + "#any", "--test", "! grep -q lookup py/parcel.py"}).status,
      1);
  EXPECT_EQ(folder.read("py/parcel.py"), kPython);
  EXPECT_EQ(
      port({"--model", server.url() + "#any", "--test", "grep -q lookup py/parcel.py"}).status, 0);
  EXPECT_THAT(folder.read("py/parcel.py"), HasSubstr("tariff.lookup(zone)"));
}

}  // namespace
}  // namespace cognate::tests
