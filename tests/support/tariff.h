// One small library in three languages that CI can run, for tests of `port`.
#pragma once

#include <string>

namespace cognate::tests {

inline const std::string kTariffC = R"(#include <stdio.h>

#define BASE_FEE 40

int parcel_fee(int weight, int zone) {
    int total_fee = BASE_FEE;
    for (int i = 0; i < 3; i++) {
        if (weight > 50 && zone != 2) {
            total_fee += weight * 3;
        } else {
            total_fee += zone + 7;
        }
    }
    if (total_fee > 9000) {
        return 9000;
    }
    total_fee -= zone;
    return total_fee;
}
)";

inline const std::string kTariffPython = R"(import sys

BASE_FEE = 40


def parcel_fee(weight: int, zone: int) -> int:
    total_fee = BASE_FEE
    for i in range(3):
        if weight > 50 and zone != 2:
            total_fee += weight * 3
        else:
            total_fee += zone + 7
    if total_fee > 9000:
        return 9000
    total_fee -= zone
    return total_fee
)";

inline const std::string kTariffJavaScript = R"(const BASE_FEE = 40;

function parcelFee(weight, zone) {
  let totalFee = BASE_FEE;
  for (let i = 0; i < 3; i++) {
    if (weight > 50 && zone !== 2) {
      totalFee += weight * 3;
    } else {
      totalFee += zone + 7;
    }
  }
  if (totalFee > 9000) {
    return 9000;
  }
  totalFee -= zone;
  return totalFee;
}
)";

}  // namespace cognate::tests
