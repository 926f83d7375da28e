#include "pass/risk_sets.h"

#include <algorithm>
#include <numeric>

namespace socreg {

namespace {

// The rows in order of their keys, and where each key starts.
struct Buckets {
  template <class KeyOf>
  Buckets(const int size, const int keys, const KeyOf& key_of)
      : rows(size), starts(keys + 1) {
    for (int i = 0; i < size; ++i) ++starts[key_of(i) + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<int> next = starts;
    for (int i = 0; i < size; ++i) rows[next[key_of(i)]++] = i;
  }
  std::vector<int> rows, starts;
};

constexpr int kLevels = 33;

// 0 from a stratum's start, and otherwise the level of the tree at which a
// row's run is cut. kLevels is for a row that is in no risk set.
int level_of(const Spells& spells, const int row) {
  const int first = spells.first[row] - 1;
  const int last = spells.last[row] - 1;
  if (last < first) return kLevels;
  if (first == spells.stratum_start[last]) return 0;
  return first == last ? 1 : 32 - __builtin_clz(first ^ last);
}

// Numbers the marked pieces of one level, chain by chain. A piece is twice its
// time, plus 1 for events.
void number_slots(const Spells& spells, const int level,
                  std::vector<int>& pieces, RiskLayout& layout) {
  const int times = length(spells.stratum_start);
  const int half = level == 0 ? 0 : 1 << (level - 1);
  for (int begin = 0, end = 0; begin < times; begin = end) {
    end = level == 0 ? begin : std::min(times - half, begin) + half;
    while (level == 0 && end < times && spells.stratum_start[end] == begin)
      ++end;
    const bool rises = level > 0 && (begin / half) % 2 == 0;
    const int before = length(layout.slot_time);
    for (int k = 0; k < 2 * (end - begin); ++k) {
      const int piece = rises ? 2 * begin + k : 2 * end - 1 - k;
      if (pieces[piece] == 0) continue;
      pieces[piece] = length(layout.slot_time);
      layout.slot_time.push_back(piece / 2);
      layout.slot_is_event.push_back(piece % 2);
    }
    if (length(layout.slot_time) == before) continue;
    layout.chain_end.push_back(length(layout.slot_time));
    layout.chain_anchor.push_back(rises ? end - 1 : begin);
  }
}

// Sums of weights by rank (Fenwick 1994).
class RankSums {
 public:
  explicit RankSums(const int ranks) : sums_(ranks + 1) {}
  void add(int rank, const double weight) {
    for (; rank < length(sums_); rank += rank & -rank) sums_[rank] += weight;
  }
  double up_to(int rank) const {
    double total = 0;
    for (; rank > 0; rank -= rank & -rank) total += sums_[rank];
    return total;
  }

 private:
  std::vector<double> sums_;
};

}  // namespace

RiskLayout lay_out(const Spells& spells) {
  RiskLayout layout{std::vector<int>(spells.rows), {}, {0}, {0}, {}, {}};
  const Buckets levels(spells.rows, kLevels + 1,
                       [&](const int row) { return level_of(spells, row); });
  for (int level = 0; level < kLevels; ++level) {
    const int* const begin = levels.rows.data() + levels.starts[level];
    const int* const end = levels.rows.data() + levels.starts[level + 1];
    if (begin == end) continue;
    const auto last_piece = [&](const int row) {
      return 2 * (spells.last[row] - 1) + spells.is_event[row];
    };
    const auto has_two = [&](const int row) {
      return level > 0 && spells.first[row] != spells.last[row];
    };
    std::vector<int> pieces(2 * spells.stratum_start.size());
    for (const int* row = begin; row != end; ++row) {
      pieces[last_piece(*row)] = 1;
      if (has_two(*row)) pieces[2L * (spells.first[*row] - 1)] = 1;
    }
    number_slots(spells, level, pieces, layout);
    for (const int* row = begin; row != end; ++row) {
      layout.last_slot[*row] = pieces[last_piece(*row)];
      if (!has_two(*row)) continue;
      layout.other_slot.resize(spells.rows);
      layout.other_slot[*row] = pieces[2L * (spells.first[*row] - 1)];
    }
  }
  return layout;
}

double concordance(const Spells& spells, const int* ranks,
                   const double* weights) {
  const int times = length(spells.stratum_start);
  const auto key = [&](const int row, const int value) {
    return spells.last[row] < spells.first[row] ? 0 : value;
  };
  // At a time, those who are censored come before the events.
  const Buckets exits(spells.rows, 2 * times + 2, [&](const int row) {
    return key(row, 2 * spells.last[row] + spells.is_event[row]);
  });
  const Buckets entries(spells.rows, times + 1, [&](const int row) {
    return key(row, spells.first[row]);
  });
  const int highest = *std::max_element(ranks, ranks + spells.rows);
  RankSums at_risk(highest);
  const auto add = [&](const Buckets& buckets, const int k, const double sign) {
    for (int i = buckets.starts[k]; i < buckets.starts[k + 1]; ++i) {
      at_risk.add(ranks[buckets.rows[i]], sign * weights[buckets.rows[i]]);
    }
  };
  double agreeing = 0;
  double pairs = 0;
  for (int time = times; time >= 1; --time) {
    add(exits, 2 * time, 1);
    for (int i = exits.starts[2 * time + 1]; i < exits.starts[2 * time + 2];
         ++i) {
      const int row = exits.rows[i];
      agreeing += weights[row] *
                  (at_risk.up_to(ranks[row] - 1) + at_risk.up_to(ranks[row])) /
                  2;
      pairs += weights[row] * at_risk.up_to(highest);
    }
    add(exits, 2 * time + 1, 1);
    add(entries, time, -1);
  }
  return agreeing / pairs;
}

}  // namespace socreg
