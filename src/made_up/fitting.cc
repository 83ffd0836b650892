#include "src/made_up/fitting.h"

#include <algorithm>
#include <charconv>
#include <deque>
#include <map>
#include <optional>
#include <set>

#include "src/analysis/causes.h"
#include "src/analysis/constants.h"
#include "src/made_up/needs.h"

namespace runir::made_up {
namespace {

constexpr int64_t kSearchBudget = 4'000'000;
constexpr int64_t kLargestNumberTried = 1 << 24;
constexpr double kMostElementsTried = 1 << 26;
constexpr size_t kMostNumbersTried = 32;
constexpr size_t kMostSlotsPaired = 16;
constexpr size_t kMostDetours = 12;
constexpr int kHighestRankTried = 5;
// Larger inputs may take this much work, or this many times that of the tame ones.
constexpr double kQuickWork = 1 << 23;
constexpr double kMostSlowdown = 4;

Dims NumbersInText(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789";
  Dims numbers;
  for (size_t at = text.find_first_of(kDigits); at != text.npos;
       at = text.find_first_of(kDigits, text.find_first_not_of(kDigits, at))) {
    const bool is_word = at == 0 || text[at - 1] == ' ' || text[at - 1] == '[' ||
                         text[at - 1] == '<' || text[at - 1] == 'x' || text[at - 1] == ',';
    int64_t number = 0;
    std::from_chars(text.data() + at, text.data() + text.size(), number);
    if (is_word && number <= kLargestNumberTried) numbers.push_back(number);
  }
  return numbers;
}

bool IsPrime(int64_t number) {
  for (int64_t factor = 2; factor * factor <= number; ++factor) {
    if (number % factor == 0) return false;
  }
  return true;
}

bool IsTooLarge(const InputChoice& choice) {
  return CountElements({&choice, 1}) > kMostElementsTried;
}

// An error's words and its first two numbers, which tend to name an operand and an axis.
std::string GistOf(std::string error) {
  Dims numbers = NumbersInText(error);
  numbers.resize(2);
  std::erase_if(error, [](char c) { return c >= '0' && c <= '9'; });
  return error + DimsToString(numbers);
}

int64_t VisitsOf(const Trial& trial, int64_t offset) {
  const auto found = trial.visits.find(offset);
  return found == trial.visits.end() ? 0 : found->second;
}

}  // namespace

double CountElements(std::span<const InputChoice> choices) {
  double total = 0;
  for (const InputChoice& choice : choices) {
    double count = 1;
    for (const int64_t extent : choice.shape) count *= static_cast<double>(extent);
    total += count;
  }
  return total;
}

// Changes after which the same op fails for another reason. An op may need several in a row.
struct Fitter::Detours {
  std::deque<State> waiting;
  std::set<std::string> gists;
};

// The search for one change that gets past one failure.
class Fitter::Step {
 public:
  Step(Fitter& fitter, const State& from, const Slot* raised, Detours& detours)
      : fitter_(fitter),
        from_(from),
        raised_(raised),
        detours_(detours),
        causes_(analysis::FindCauses(fitter.facts_, fitter.function_, from.trial.offset)) {
    fitter.budget_ -= std::ssize(causes_.values);
    FindSuspects();
  }

  // If no change gets past the failure, the one that puts it off longest, if any does.
  std::optional<State> Take() && {
    const Dims numbers = Numbers();
    const std::vector<Slots> groups = Groups();
    const std::vector<Slots> pairs = Pairs();
    bool is_found = false;
    if (raised_ != nullptr) {
      is_found =
          TryEach(groups, {numbers[0]}) || TryEach(pairs, {numbers[0]}) || TryEach(groups, numbers);
    } else {
      is_found = TryShapes() || TryEach(groups, numbers) || TryEach(groups, {1, 0});
      // Pairs are many, so they wait until nothing else is left to try.
      if (!is_found && best_visits_ == 0 && detours_.waiting.empty()) {
        is_found = TryEach(pairs, numbers) || TryEach(pairs, {1, 0});
      }
    }
    return is_found || best_visits_ > 0 ? std::move(best_) : std::nullopt;
  }

 private:
  void FindSuspects() {
    const std::span<const InputFreedom> freedoms = fitter_.freedoms_;
    std::multimap<size_t, size_t> by_distance;
    for (size_t input = 0; input < freedoms.size(); ++input) {
      const ir::Value* value = freedoms[input].value;
      if (!causes_.MayInclude(value)) continue;
      by_distance.emplace(std::ranges::find(causes_.values, value) - causes_.values.begin(), input);
    }
    for (const auto& [distance, input] : by_distance) {
      inputs_.push_back(input);
      for (const Slot& slot : fitter_.SlotsOf(input, from_.choices)) {
        if (raised_ == nullptr || (slot != *raised_ && fitter_.IsSize(slot))) {
          slots_.push_back(slot);
        }
      }
    }
    // Sizes that have not been raised yet are the likelier to be behind.
    if (raised_ != nullptr) {
      std::ranges::stable_sort(slots_, {},
                               [&](const Slot& slot) { return slot.In(from_.choices); });
    }
  }

  // The failing op's results, and then its causes.
  ir::ValueList NearbyValues() const {
    ir::ValueList values = causes_.values;
    if (causes_.op != nullptr) {
      values.insert(values.begin(), causes_.op->results.begin(), causes_.op->results.end());
    }
    return values;
  }

  // The likeliest first. They are all at least 2.
  Dims Numbers() const {
    Dims numbers;
    const auto add = [&](std::span<const int64_t> more, size_t most) {
      for (const int64_t number : more) {
        if (number >= 2 && number <= kLargestNumberTried && numbers.size() < most &&
            std::ranges::count(numbers, number) == 0) {
          numbers.push_back(number);
        }
      }
    };
    const auto add_attributes = [&](const ir::Op& op) {
      for (const ir::NamedAttribute& attribute : op.attributes) {
        add(analysis::IntegersIn(attribute.value), kMostNumbersTried);
      }
    };
    if (raised_ != nullptr) {
      const int64_t size = raised_->In(from_.choices);
      const int64_t old = std::max<int64_t>(raised_->In(fitter_.choices()), 1);
      numbers.push_back(size);
      // Another size may follow it as the input of a window does, or as a whole follows its tiles.
      for (const Slot& slot : slots_) {
        const int64_t other = std::min(slot.In(fitter_.choices()), kLargestNumberTried);
        add(Dims{other + size - old, other / old * size}, kMostNumbersTried / 2);
      }
    }
    const Dims named = NumbersInText(from_.trial.error);
    add(named, kMostNumbersTried);
    for (const int64_t number : named) add(Dims{number + 1}, kMostNumbersTried);
    for (const ir::Op* op = causes_.op; op != nullptr; op = op->parent_op()) add_attributes(*op);
    for (const ir::Value* value : NearbyValues()) {
      add(value->type.shape(), kMostNumbersTried);
      if (value->op != nullptr) add_attributes(*value->op);
    }
    for (const Slot& slot : slots_) add(Dims{slot.In(from_.choices)}, kMostNumbersTried);
    for (const int64_t number : named) add(Dims{2 * number}, SIZE_MAX);
    for (int64_t power = 4; power <= 4096; power *= 4) add(Dims{power}, SIZE_MAX);
    return numbers;
  }

  // Slots that may have to change together: each alone, the same axis of several inputs, the
  // extents of one input, and all the extents.
  std::vector<Slots> Groups() const {
    std::vector<Slots> groups;
    std::map<std::pair<int, size_t>, Slots> families;
    for (const Slot& slot : slots_) {
      groups.push_back({slot});
      if (slot.kind != Slot::Kind::kExtent) {
        families[{4, 0}].push_back(slot);
        continue;
      }
      families[{0, from_.choices[slot.input].shape.size() - slot.index}].push_back(slot);
      families[{1, slot.index}].push_back(slot);
      families[{2, slot.input}].push_back(slot);
      families[{3, 0}].push_back(slot);
    }
    for (const auto& [key, family] : families) {
      if (std::ranges::count(groups, family) == 0) groups.push_back(family);
    }
    return groups;
  }

  std::vector<Slots> Pairs() const {
    std::vector<Slots> pairs;
    for (size_t second = 1; second < std::min(slots_.size(), kMostSlotsPaired); ++second) {
      for (size_t first = 0; first < second; ++first) {
        pairs.push_back({slots_[first], slots_[second]});
      }
    }
    return pairs;
  }

  bool TryEach(const std::vector<Slots>& groups, const Dims& numbers) {
    for (const int64_t number : numbers) {
      for (const Slots& group : groups) {
        InputChoices choices = from_.choices;
        for (const Slot& slot : group) {
          const int64_t least = raised_ != nullptr ? slot.In(fitter_.current_.choices)
                                                   : slot.kind != Slot::Kind::kElement;
          if (number >= least) slot.In(choices) = number;
        }
        if (Try(std::move(choices))) return true;
      }
    }
    return false;
  }

  // Gives inputs the static extents of a value nearby, or another rank: one, or all together.
  bool TryShapes() {
    std::vector<Dims> shapes;
    const auto add = [&shapes](const Dims& shape) {
      if (std::ranges::count(shapes, shape) == 0) shapes.push_back(shape);
    };
    for (const ir::Value* value : NearbyValues()) {
      if (!value->type.has_rank() || shapes.size() == kMostNumbersTried) continue;
      add({value->type.shape().begin(), value->type.shape().end()});
    }
    for (int rank = 1; rank <= kHighestRankTried; ++rank) add(Dims(rank, ir::kDynamic));
    add({});
    for (const Dims& shape : shapes) {
      InputChoices together = from_.choices;
      for (const size_t input : inputs_) {
        InputChoices alone = from_.choices;
        Reshape(fitter_.freedoms_[input], shape, alone[input].shape);
        together[input] = alone[input];
        if (Try(std::move(alone))) return true;
      }
      if (inputs_.size() > 1 && Try(std::move(together))) return true;
    }
    return false;
  }

  static void Reshape(const InputFreedom& freedom, const Dims& like, Dims& shape) {
    if (freedom.rank) shape.resize(like.size(), kDynamicExtent);
    if (shape.size() != like.size()) return;
    for (int64_t axis = 0; axis < std::ssize(shape); ++axis) {
      const bool is_open = freedom.rank || std::ranges::count(freedom.axes, axis) > 0;
      if (is_open && like[axis] > 0) shape[axis] = like[axis];
    }
  }

  // Whether the search is over.
  bool Try(InputChoices choices) {
    if (choices == from_.choices || fitter_.budget_ <= 0 ||
        std::ranges::any_of(choices, IsTooLarge)) {
      return false;
    }
    State state = fitter_.Run(std::move(choices));
    const Trial& trial = state.trial;
    const int64_t offset = from_.trial.offset;
    const int64_t visits = VisitsOf(trial, offset);
    // Inputs that only steer round the op would hide a real fault in it. An assert may be avoided.
    const bool is_avoided = visits == 0 && causes_.op != nullptr && causes_.op->regions.empty() &&
                            fitter_.facts_.Of(*causes_.op).role != lower::Role::kNone;
    const bool is_past =
        trial.end != Trial::End::kFailed || trial.visits.size() > from_.trial.visits.size();
    if (is_past && !is_avoided) {
      best_ = std::move(state);
      return true;
    }
    if (trial.visits.size() == from_.trial.visits.size() &&
        visits > std::max(best_visits_, VisitsOf(from_.trial, offset))) {
      best_visits_ = visits;
      best_ = std::move(state);
    } else if (raised_ == nullptr && trial.offset == offset &&
               detours_.gists.size() < kMostDetours &&
               detours_.gists.insert(GistOf(trial.error)).second) {
      detours_.waiting.push_back(std::move(state));
    }
    return false;
  }

  Fitter& fitter_;
  const State& from_;
  const Slot* raised_;
  Detours& detours_;
  analysis::Causes causes_;
  std::vector<size_t> inputs_;  // Those that may be to blame, the nearest first.
  Slots slots_;                 // Theirs.
  std::optional<State> best_;
  int64_t best_visits_ = 0;
};

int64_t& Fitter::Slot::In(InputChoices& choices) const {
  InputChoice& choice = choices[input];
  return kind == Kind::kBound ? choice.bound
                              : (kind == Kind::kExtent ? choice.shape : choice.elements)[index];
}

int64_t Fitter::Slot::In(const InputChoices& choices) const {
  return In(const_cast<InputChoices&>(choices));
}

Fitter::Fitter(const analysis::ModuleFacts& facts, const ir::Function& function,
               std::span<const InputFreedom> freedoms, Try attempt, InputChoices choices)
    : facts_(facts),
      function_(function),
      freedoms_(freedoms),
      try_(attempt),
      budget_(kSearchBudget),
      usual_(choices),
      current_(Run(std::move(choices))) {}

Fitter::State Fitter::Run(InputChoices choices) {
  Trial trial = try_(choices);
  budget_ -= trial.cost;
  return {std::move(choices), std::move(trial)};
}

Fitter::Slots Fitter::SlotsOf(size_t input, const InputChoices& choices) const {
  const InputFreedom& freedom = freedoms_[input];
  const InputChoice& choice = choices[input];
  Slots slots;
  for (size_t axis = 0; axis < choice.shape.size(); ++axis) {
    if (freedom.rank || std::ranges::count(freedom.axes, axis) > 0) {
      slots.push_back({input, Slot::Kind::kExtent, axis});
    }
  }
  if (freedom.integers && choice.elements.empty()) slots.push_back({input, Slot::Kind::kBound, 0});
  for (size_t index = 0; index < choice.elements.size(); ++index) {
    slots.push_back({input, Slot::Kind::kElement, index});
  }
  return slots;
}

bool Fitter::IsSize(const Slot& slot) const {
  return slot.kind == Slot::Kind::kExtent ||
         (slot.kind == Slot::Kind::kElement && freedoms_[slot.input].is_size);
}

bool Fitter::Repair(State& state, const Slot* raised) {
  Detours detours;
  while (state.trial.end == Trial::End::kFailed) {
    detours.gists.insert(GistOf(state.trial.error));
    if (std::optional<State> next = Step(*this, state, raised, detours).Take()) {
      state = *std::move(next);
      detours = {};
    } else if (detours.waiting.empty()) {
      return false;
    } else {
      state = std::move(detours.waiting.front());
      detours.waiting.pop_front();
    }
  }
  return true;
}

bool Fitter::Fit() {
  State state = current_;
  if (!Repair(state, nullptr)) return false;
  current_ = std::move(state);
  return true;
}

bool Fitter::Raise(const Slots& slots, int64_t size, double most_work) {
  InputChoices choices = current_.choices;
  for (const Slot& slot : slots) slot.In(choices) = size;
  if (budget_ <= 0 || std::ranges::any_of(choices, IsTooLarge)) return false;
  State state = Run(std::move(choices));
  // Less work means that a loop has lost trips: its start was raised, say.
  if (!Repair(state, &slots.front()) || state.trial.end != Trial::End::kPassed ||
      state.trial.work > most_work || state.trial.work < current_.trial.work) {
    return false;
  }
  current_ = std::move(state);
  return true;
}

void Fitter::Enlarge(int64_t goal) {
  if (current_.trial.end != Trial::End::kPassed) return;
  budget_ = kSearchBudget;
  const double most_work = std::max(kQuickWork, kMostSlowdown * current_.trial.work);
  Slots growing;
  for (size_t input = 0; input < freedoms_.size(); ++input) {
    std::ranges::copy_if(SlotsOf(input, choices()), std::back_inserter(growing),
                         [this](const Slot& slot) { return IsSize(slot); });
  }
  // Inner axes come first, since those are the ones that get tiled and vectorised.
  std::ranges::stable_sort(growing, {}, [this](const Slot& slot) {
    return slot.kind == Slot::Kind::kExtent ? choices()[slot.input].shape.size() - slot.index
                                            : SIZE_MAX;
  });
  const Slots sizes = growing;
  const auto with_size = [&](int64_t size) {
    Slots found;
    std::ranges::copy_if(sizes, std::back_inserter(found),
                         [&](const Slot& slot) { return slot.In(choices()) == size; });
    return found;
  };
  // The sizes grow in turns, so that none takes all the work. The first turn parts them; those that
  // are equal after it must be, and so grow together.
  for (int64_t floor = kDynamicExtent; !growing.empty(); floor = std::min(2 * floor, goal)) {
    std::erase_if(growing, [&](const Slot& slot) {
      const int64_t size = slot.In(choices());
      const bool is_parting = floor == kDynamicExtent;
      if (size > floor) return false;
      const Slots together = is_parting ? Slots{slot} : with_size(size);
      int64_t prime = floor + 1;
      while (!IsPrime(prime) || !with_size(prime).empty()) ++prime;
      // A size that must be whole tiles has no tail to leave.
      return !Raise(together, prime, most_work) && !Raise(together, 3 * size, most_work);
    });
    if (floor >= goal) break;
  }
}

void Fitter::MakeWild() {
  budget_ = kSearchBudget;
  const double most_work = kMostSlowdown * std::max(kQuickWork, current_.trial.work);
  const auto make_wild = [&](size_t first, size_t end) {
    InputChoices wild = choices();
    for (size_t input = first; input < end; ++input) {
      InputChoice& choice = wild[input];
      const bool was_fitted = choice.bound != 0 || choice.elements != usual_[input].elements;
      if (!freedoms_[input].can_be_wild || was_fitted) continue;
      choice.elements.clear();
      choice.is_wild = true;
    }
    if (wild == choices() || budget_ <= 0) return true;
    State state = Run(std::move(wild));
    const bool is_no_worse = state.trial.end == Trial::End::kPassed
                                 ? state.trial.work <= most_work
                                 : state.trial.end == current_.trial.end;
    if (is_no_worse) current_ = std::move(state);
    return is_no_worse;
  };
  if (make_wild(0, freedoms_.size())) return;
  for (size_t input = 0; input < freedoms_.size(); ++input) make_wild(input, input + 1);
}

}  // namespace runir::made_up
