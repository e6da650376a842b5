// Shipping rates, as the checkout page previews them.

export interface Parcel {
  length: number;
  width: number;
  height: number;
  weight: number;
  fragile: boolean;
}

const VOLUME_DIVISOR = 5000;

export function billableWeight(parcels: Parcel[]): number {
  let total = 0;
  for (const parcel of parcels) {
    const volume = parcel.length * parcel.width * parcel.height;
    let weight = Math.max(parcel.weight, volume / VOLUME_DIVISOR);
    if (parcel.fragile) {
      weight *= 1.15;
    }
    total += Math.ceil(weight * 2) / 2;
  }
  return total;
}

export function isValidTrackingNumber(number: string): boolean {
  if (number.length !== 12) {
    return false;
  }
  let checksum = 0;
  for (let i = 0; i < 11; i++) {
    const digit = number.charCodeAt(i) - 48;
    if (digit < 0 || digit > 9) {
      return false;
    }
    checksum += i % 2 === 0 ? digit * 3 : digit;
  }
  return (10 - (checksum % 10)) % 10 === number.charCodeAt(11) - 48;
}

export function deliveryDay(orderDay: number, transitDays: number, holidays: number[]): number {
  let day = orderDay;
  let remaining = transitDays;
  while (remaining > 0) {
    day++;
    const weekday = day % 7;
    if (weekday === 5 || weekday === 6 || holidays.includes(day)) {
      continue;
    }
    remaining--;
  }
  return day;
}
