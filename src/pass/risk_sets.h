// Which rows are at risk at each event time, arranged so that a sum over a risk
// set never subtracts: a row with a huge risk score would leave only rounding.
//
// A row's run of times is cut at a boundary of a binary tree into two pieces.
// Each piece runs from its own time to an anchor that it shares with others, so
// a running sum along that chain gives every time its total. Rows with the same
// piece, and alike in being events or not, share a slot. Rows that are there
// from their stratum's first time need one piece.
#pragma once

#include <vector>

#include "design/matrix.h"

namespace socreg {

// Times count from 0, through the strata in turn.
struct Spells {
  int rows;
  const int* first;  // a row's first and last times at risk, counted from 1
  const int* last;
  const int* is_event;
  std::vector<int> stratum_start;  // for each time
};

struct RiskLayout {
  // For each row, the slot of the piece that holds its last time, and of any
  // other. Slot 0 stands for none.
  std::vector<int> last_slot, other_slot;
  std::vector<int> slot_time, slot_is_event;
  // Each chain's slots follow one another, the furthest from its anchor first.
  std::vector<int> chain_end, chain_anchor;
};

RiskLayout lay_out(const Spells& spells);

// A view of a layout.
struct RiskSets {
  const int* slots[2];  // the second is null if no row has two pieces
  const int* slot_time;
  const int* slot_is_event;
  int slot_count;
  std::vector<int> chain_end, chain_anchor;
  int times;
  bool is_efron;
  // What each time's share of the derivatives is multiplied by, if anything.
  const double* emphasis;
  // In Fine and Gray's model, the slots from `first_tail` on hold the cases
  // that left by another cause. Such a case counts by its row's factor times
  // the time's.
  int first_tail;
  const double* row_factors;
  const double* time_factors;
  // For pass/direct.h: each row's first and last times, or null; whether ties
  // are exact; and what the second index is multiplied by at each time.
  const int* first;
  const int* last;
  bool is_exact;
  const double* clock;

  // Along each chain toward its anchor, calls start(), and then at each time
  // at_slot(slot) for its slots and at_time(time).
  template <class Start, class AtSlot, class AtTime>
  void inward(const Start& start, const AtSlot& at_slot,
              const AtTime& at_time) const {
    for (int chain = 0, slot = 1; chain < length(chain_end); ++chain) {
      const int anchor = chain_anchor[chain];
      const int step = slot_time[slot] <= anchor ? 1 : -1;
      start();
      for (int time = slot_time[slot]; time != anchor + step; time += step) {
        for (; slot < chain_end[chain] && slot_time[slot] == time; ++slot) {
          at_slot(slot);
        }
        at_time(time);
      }
    }
  }

  // The same from each anchor outward. All three are also given the slot that
  // will be reached next.
  template <class Start, class AtSlot, class AtTime>
  void outward(const Start& start, const AtSlot& at_slot,
               const AtTime& at_time) const {
    for (int chain = 0, first = 1; chain < length(chain_end); ++chain) {
      const int step = slot_time[first] <= chain_anchor[chain] ? -1 : 1;
      int slot = chain_end[chain] - 1;
      start(slot);
      for (int time = chain_anchor[chain]; slot >= first; time += step) {
        at_time(time, slot);
        for (; slot >= first && slot_time[slot] == time; --slot) {
          at_slot(slot, slot > first ? slot - 1 : slot);
        }
      }
      first = chain_end[chain];
    }
  }
};

// Harrell's share of the comparable pairs in which the row with the higher
// rank has the event first. Ranks count from 1, and equal ones count a half.
double concordance(const Spells& spells, const int* ranks,
                   const double* weights);

}  // namespace socreg
