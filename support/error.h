// The one exception that Cognate shows to users. It lives in the lowest layer so that every layer
// can throw it.
#pragma once

#include <stdexcept>

namespace cognate {

// Bad usage or input. The message is one line and names the cause.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace cognate
