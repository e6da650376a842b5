package shipping;

import java.util.List;
import java.util.Set;

/** Shipping rates for the warehouse's scanners. */
public final class Rates {
  private static final int VOLUME_DIVISOR = 5000;

  public static double billableWeight(List<Parcel> parcels) {
    double total = 0.0;
    for (Parcel parcel : parcels) {
      double volume = parcel.length * parcel.width * parcel.height;
      double weight = Math.max(parcel.weight, volume / VOLUME_DIVISOR);
      if (parcel.fragile) {
        weight *= 1.15;
      }
      total += Math.ceil(weight * 2) / 2;
    }
    return total;
  }

  public static boolean isValidTrackingNumber(String number) {
    if (number.length() != 12) {
      return false;
    }
    int checksum = 0;
    for (int i = 0; i < 11; i++) {
      int digit = number.charAt(i) - '0';
      if (digit < 0 || digit > 9) {
        return false;
      }
      checksum += i % 2 == 0 ? digit * 3 : digit;
    }
    return (10 - checksum % 10) % 10 == number.charAt(11) - '0';
  }

  public static int deliveryDay(int orderDay, int transitDays, Set<Integer> holidays) {
    int day = orderDay;
    int remaining = transitDays;
    while (remaining > 0) {
      day++;
      int weekday = day % 7;
      if (weekday == 5 || weekday == 6 || holidays.contains(day)) {
        continue;
      }
      remaining--;
    }
    return day;
  }
}
