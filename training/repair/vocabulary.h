// Learns the built-in model's tokenizer.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace cognate::training {

// A tokenizer.json with the commonest lexemes whole, and byte-pair merges to spell the others.
std::string learn_tokenizer(const std::map<std::string, double>& lexeme_weights,
                            const std::vector<std::string>& specials);

}  // namespace cognate::training
