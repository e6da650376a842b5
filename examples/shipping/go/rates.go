// Package shipping quotes rates for the public API.
package shipping

import (
	"math"
	"slices"
)

const volumeDivisor = 5000

func BillableWeight(parcels []Parcel) float64 {
	total := 0.0
	for _, p := range parcels {
		volume := p.Length * p.Width * p.Height
		weight := math.Max(p.Weight, volume/volumeDivisor)
		if p.Fragile {
			weight *= 1.15
		}
		total += math.Ceil(weight*2) / 2
	}
	return total
}

func ValidTrackingNumber(number string) bool {
	if len(number) != 12 {
		return false
	}
	sum := 0
	for i := 0; i < 11; i++ {
		digit := int(number[i]) - '0'
		if digit < 0 || digit > 9 {
			return false
		}
		if i%2 == 0 {
			digit *= 3
		}
		sum += digit
	}
	return (10-sum%10)%10 == int(number[11])-'0'
}

func DeliveryDay(orderDay, transitDays int, holidays []int) int {
	day := orderDay
	remaining := transitDays
	for remaining > 0 {
		day++
		weekday := day % 7
		if weekday == 5 || weekday == 6 || slices.Contains(holidays, day) {
			continue
		}
		remaining--
	}
	return day
}
