#include "training/algorithms/textbook.h"

#include "analysis/syntax/parser.h"

namespace cognate::training {
namespace {

constexpr const char* kPython = R"(
def bubble_sort(arr):
    n = len(arr)
    for i in range(n):
        swapped = False
        for j in range(0, n - i - 1):
            if arr[j] > arr[j + 1]:
                arr[j], arr[j + 1] = arr[j + 1], arr[j]
                swapped = True
        if not swapped:
            break
    return arr

def insertion_sort(items):
    for index in range(1, len(items)):
        current = items[index]
        at = index
        while at > 0 and items[at - 1] > current:
            items[at] = items[at - 1]
            at -= 1
        items[at] = current
    return items

def selection_sort(xs):
    for i in range(len(xs) - 1):
        least = i
        for k in range(i + 1, len(xs)):
            if xs[k] < xs[least]:
                least = k
        xs[i], xs[least] = xs[least], xs[i]

def quick_sort_copy(data):
    if len(data) <= 1:
        return data
    pivot = data[len(data) // 2]
    less = [x for x in data if x < pivot]
    same = [x for x in data if x == pivot]
    more = [x for x in data if x > pivot]
    return quick_sort_copy(less) + same + quick_sort_copy(more)

def split(arr, lo, hi):
    pivot = arr[hi]
    i = lo - 1
    for j in range(lo, hi):
        if arr[j] <= pivot:
            i += 1
            arr[i], arr[j] = arr[j], arr[i]
    arr[i + 1], arr[hi] = arr[hi], arr[i + 1]
    return i + 1

def quick_sort(arr, lo, hi):
    if lo < hi:
        p = split(arr, lo, hi)
        quick_sort(arr, lo, p - 1)
        quick_sort(arr, p + 1, hi)

def merge_sort_in_place(arr):
    if len(arr) > 1:
        mid = len(arr) // 2
        a, b = arr[:mid], arr[mid:]
        merge_sort_in_place(a)
        merge_sort_in_place(b)
        i = j = k = 0
        while i < len(a) and j < len(b):
            if a[i] < b[j]:
                arr[k] = a[i]
                i += 1
            else:
                arr[k] = b[j]
                j += 1
            k += 1
        arr[k:] = a[i:] + b[j:]

def combine(first, second):
    out = []
    p, q = 0, 0
    while p < len(first) and q < len(second):
        if second[q] < first[p]:
            out.append(second[q])
            q += 1
        else:
            out.append(first[p])
            p += 1
    out.extend(first[p:])
    out.extend(second[q:])
    return out

def merge_sort(seq):
    if len(seq) < 2:
        return seq
    mid = len(seq) // 2
    return combine(merge_sort(seq[:mid]), merge_sort(seq[mid:]))

def bellman_ford(edges, count, source):
    dist = [float("inf")] * count
    dist[source] = 0
    for _ in range(count - 1):
        for u, v, w in edges:
            if dist[u] + w < dist[v]:
                dist[v] = dist[u] + w
    return dist

def floyd_warshall(d):
    for k in range(len(d)):
        for i in range(len(d)):
            for j in range(len(d)):
                d[i][j] = min(d[i][j], d[i][k] + d[k][j])
    return d
)";

constexpr const char* kCpp = R"(
void bubble_sort(int v[], int size) {
  for (int pass = 0; pass < size - 1; pass++)
    for (int j = 0; j < size - pass - 1; j++)
      if (v[j] > v[j + 1]) { int temp = v[j]; v[j] = v[j + 1]; v[j + 1] = temp; }
}
void insertion_sort(vector<int>& v) {
  for (size_t i = 1; i < v.size(); ++i)
    for (size_t j = i; j > 0 && v[j] < v[j - 1]; --j) swap(v[j], v[j - 1]);
}
void selection_sort(int* arr, int n) {
  int i, j, best, tmp;
  for (i = 0; i < n - 1; i++) {
    best = i;
    for (j = i + 1; j < n; j++) if (arr[j] < arr[best]) best = j;
    if (best != i) { tmp = arr[best]; arr[best] = arr[i]; arr[i] = tmp; }
  }
}
void shell_sort(int* arr, int n) {
  for (int gap = n / 2; gap > 0; gap /= 2)
    for (int i = gap; i < n; i++) {
      int held = arr[i], j = i;
      for (; j >= gap && arr[j - gap] > held; j -= gap) arr[j] = arr[j - gap];
      arr[j] = held;
    }
}
void quick_sort(vector<int>& v, int left, int right) {
  int i = left, j = right, pivot = v[(left + right) / 2];
  while (i <= j) {
    while (v[i] < pivot) i++;
    while (v[j] > pivot) j--;
    if (i <= j) swap(v[i++], v[j--]);
  }
  if (left < j) quick_sort(v, left, j);
  if (i < right) quick_sort(v, i, right);
}
void merge_sort(int* a, int* tmp, int lo, int hi) {
  if (hi - lo < 2) return;
  int mid = (lo + hi) / 2, i = lo, j = mid, k = lo;
  merge_sort(a, tmp, lo, mid);
  merge_sort(a, tmp, mid, hi);
  while (i < mid && j < hi) tmp[k++] = a[i] <= a[j] ? a[i++] : a[j++];
  while (i < mid) tmp[k++] = a[i++];
  while (j < hi) tmp[k++] = a[j++];
  for (k = lo; k < hi; k++) a[k] = tmp[k];
}
bool bellman_ford(const vector<Edge>& edges, vector<long>& cost) {
  for (size_t round = 1; round < cost.size(); ++round)
    for (const Edge& e : edges)
      if (cost[e.from] != INF && cost[e.from] + e.weight < cost[e.to])
        cost[e.to] = cost[e.from] + e.weight;
  for (const Edge& e : edges)
    if (cost[e.from] + e.weight < cost[e.to]) return false;
  return true;
}
)";

constexpr const char* kJava = R"(
class Sorts {
  static void exchange(int[] a, int i, int j) { int t = a[i]; a[i] = a[j]; a[j] = t; }
  static void bubbleSort(int[] a) {
    boolean changed = true;
    while (changed) {
      changed = false;
      for (int i = 1; i < a.length; i++)
        if (a[i - 1] > a[i]) { exchange(a, i - 1, i); changed = true; }
    }
  }
  static void insertionSort(int[] array) {
    int n = array.length;
    for (int i = 1; i < n; ++i) {
      int value = array[i];
      int j = i - 1;
      for (; j >= 0 && value < array[j]; j--) array[j + 1] = array[j];
      array[j + 1] = value;
    }
  }
  static int divide(int[] a, int begin, int end) {
    int pivot = a[begin], store = begin;
    for (int k = begin + 1; k <= end; k++) if (a[k] < pivot) exchange(a, ++store, k);
    exchange(a, begin, store);
    return store;
  }
  static void quickSort(int[] a, int begin, int end) {
    if (begin >= end) return;
    int at = divide(a, begin, end);
    quickSort(a, begin, at - 1);
    quickSort(a, at + 1, end);
  }
  static void weave(int[] a, int l, int m, int r) {
    int[] x = Arrays.copyOfRange(a, l, m + 1), y = Arrays.copyOfRange(a, m + 1, r + 1);
    int i = 0, j = 0, k = l;
    while (i < x.length && j < y.length) {
      if (x[i] <= y[j]) { a[k] = x[i]; i++; } else { a[k] = y[j]; j++; }
      k++;
    }
    while (i < x.length) { a[k] = x[i]; i++; k++; }
    while (j < y.length) { a[k] = y[j]; j++; k++; }
  }
  static void mergeSort(int[] a, int l, int r) {
    if (l < r) {
      int m = l + (r - l) / 2;
      mergeSort(a, l, m);
      mergeSort(a, m + 1, r);
      weave(a, l, m, r);
    }
  }
}
)";

constexpr const char* kJavaScript = R"(
function bubbleSort(list) {
  for (let i = 0; i < list.length; i++)
    for (let j = 0; j < list.length - 1 - i; j++)
      if (list[j + 1] < list[j]) [list[j], list[j + 1]] = [list[j + 1], list[j]];
  return list;
}
function quickSort(list) {
  if (list.length < 2) return list;
  const pivot = list[0], smaller = [], larger = [];
  for (let i = 1; i < list.length; i++) {
    if (list[i] < pivot) smaller.push(list[i]);
    else larger.push(list[i]);
  }
  return [...quickSort(smaller), pivot, ...quickSort(larger)];
}
function mergeSort(list) {
  if (list.length <= 1) return list;
  const middle = Math.floor(list.length / 2);
  const left = mergeSort(list.slice(0, middle)), right = mergeSort(list.slice(middle));
  const result = [];
  let l = 0, r = 0;
  while (l < left.length && r < right.length) {
    if (left[l] < right[r]) result.push(left[l++]);
    else result.push(right[r++]);
  }
  return result.concat(left.slice(l), right.slice(r));
}
)";

}  // namespace

std::vector<syntax::Tree> textbook_files() {
  const auto parse = [](std::string text, std::string_view language) {
    return syntax::parse(std::move(text), {syntax::language_named(language).value()});
  };
  return {parse(kPython, "python"), parse(kCpp, "cpp"), parse(kJava, "java"),
          parse(kJavaScript, "javascript")};
}

}  // namespace cognate::training
