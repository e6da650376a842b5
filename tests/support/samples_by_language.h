// One function in each language, rich in what the unified tree folds away.
#pragma once

#include <string>
#include <vector>

namespace cognate::tests {

struct Sample {
  std::string extension;
  std::string head;  // up to the function's body
  std::string body;
  std::string tail;

  std::string text() const { return head + body + tail; }
};

inline const std::vector<Sample> kSamplesByLanguage{
    {"c", "static double settle(const struct item *items, int count, char **name) {\n",
     R"(  static long total = 0L;
  const char *label = "sum";
  for (int i = 0; i < count; i++) {
#ifdef FAST
    if (!*name || items[i].price > 2.0f) continue;
#endif
    total += (long)items[i].price * sizeof(int) / 2;
    log_line(&total, label, 'c', items->next);
  }
  return total > 10u ? -total : total % 7;
)",
     "}\n"},
    {"cpp",
     "template <typename T>\nauto Ledger::settle(std::vector<T>& items, int* limit) const {\n",
     R"(  auto total = static_cast<long>(*limit);
  std::map<int, const T*> seen;
  for (const auto& item : items) {
    if (item.size() > 2 && !seen.count(item.id)) total += item.at(0) / 2.0;
    seen.emplace(item.id, &item);
    queue_.push_back(std::move(item));
  }
  const auto twice = [&total](int by) mutable { return total * by; };
  delete[] limit;
  return twice(this->rate_);
)",
     "}\n"},
    {"cs",
     "class Ledger {\n  [Authorize]\n  async Task<int> Settle(List<Item> items, int? limit) {\n",
     R"(    var total = 0m;
    using var file = await Open<Stream>(@"c:\x");
    foreach (var item in items) {
      if (item?.Name is not null && item.Name.Equals($"a{limit}")) total += (int)item.Price / 2;
      Record(ref total, out var rest, item.Parts.Count);
    }
    return checked(limit ?? items.Count!);
)",
     "  }\n}\n"},
    {"go", "package ledger\n\nfunc (l *Ledger) Settle(items []Item, limit *int) (int, error) {\n",
     R"(	total := int64(0)
	defer l.mu.Unlock()
outer:
	for i, item := range items {
		if *limit > len(items) && item.Name != `raw` {
			continue outer
		}
		total += int64(item.Price) / 2
		go l.record(&total, items[i:]...)
		l.done <- 'x'
	}
	return int(total), nil
)",
     "}\n"},
    {"java",
     "class Ledger {\n  @Transactional\n  long settle(List<Item> items, int[] limit) throws "
     "IOException {\n",
     R"(    final long total = 0L;
    Map<String, Item> seen = new HashMap<>();
    for (Item item : items) {
      if (item.name.equals("a") || seen.size() > limit.length) continue;
      total += (double) item.price / 2 >>> 1;
      seen.put(item.name, this.first);
      synchronized (seen) { limit[total++] = 'c'; }
    }
    return Math.max(total, items.get(0).price);
)",
     "  }\n}\n"},
    {"js", "export async function settle(items, limit) {\n", R"(  let total = 0n;
  const pattern = /a+\/"/g;
  for (const item of items) {
    if (item?.name === undefined || item.parts.length !== limit) continue;
    total += await price(item, ...limit) >>> 2;
    seen.set(item.name, `n${total}`);
  }
  return <b title="x">sum {total}</b>;
)",
     "}\n"},
    {"py", "@cached\nasync def settle(items, limit=2, *rest):\n", R"(    global rate
    total = float(limit)
    for index, item in enumerate(items):
        if item.name is None or len(item.parts) > rate:
            pass
        total += await price(item, *rest) // 2
        seen[index] = f"{total:.2f}" + r"\d"
    import json
    return int(total / 2.0), items.get(0)
)",
     ""},
    {"rs",
     "#[instrument]\nfn settle<'a>(items: &'a mut [Item], limit: usize) -> Result<u64, Error> {\n",
     R"(    let mut total = 0u64;
    for item in items.iter_mut() {
        if item.len() > limit && !item.name.is_empty() {
            total += *item.price as u64 / 2;
        }
        assert!(total >= 1 + 2, "low {total}");
        release(&mut item.name).await?;
        item.next.clone().unwrap();
    }
    Ok(total)
)",
     "}\n"},
    {"ts",
     "class Ledger {\n  @Get()\n  async settle<T>(items: T[], limit?: number): Promise<number> {\n",
     R"(    let total: number = 0;
    const seen = new Map<string, T>();
    for (const item of items as Item[]) {
      if (item.name! == null || seen.has(item.name)) continue;
      total += (await this.price(item)) / 2;
      seen.set(item.name, item?.first);
    }
    return limit ?? total;
)",
     "  }\n}\n"}};

}  // namespace cognate::tests
