// An open file, pipe or socket, which is closed with its owner.
#pragma once

#include <utility>

namespace cognate::platform {

class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(other.release()) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int number() const { return number_; }  // negative for none
  int release() { return std::exchange(number_, -1); }
  // Another number for the same thing, which the caller owns.
  int duplicate() const;

 private:
  int number_;
};

}  // namespace cognate::platform
