// The builder's buffers and control flow.
#include <algorithm>

#include "absl/cleanup/cleanup.h"
#include "src/prim/builder.h"
#include "src/prim/builder_internal.h"
#include "src/prim/nest_builder.h"
#include "src/prim/scalar_math.h"

namespace runir::prim {

class Buffer {
 public:
  View contents;  // While it is being modified on the interpreter, this lacks its storage.
  std::weak_ptr<Storage> lent_storage;
  bool being_modified = false;
  bool written = false;
};

namespace {

View Flatten(Builder& b, View view) {
  view = b.Contiguous(std::move(view));
  if (view.rank() != 1) view.layout = Layout::RowMajor({view.count()});
  return view;
}

[[noreturn]] void FailOverlap() {
  FailUnsupported("the body of this op accesses a buffer that the op itself writes");
}

// What a region may not change about the values that it carries.
class Signature {
 public:
  explicit Signature(const Values& values) {
    for (const Value& value : values) entries_.emplace_back(value.index(), TypeOf(value));
  }

  Values Checked(Values values) const {
    if (values.size() != entries_.size()) {
      FailInvalid("a region yields {} values where {} are expected", values.size(),
                  entries_.size());
    }
    for (size_t i = 0; i < values.size(); ++i) {
      const Entry got(values[i].index(), TypeOf(values[i]));
      if (got.first != entries_[i].first ||
          got.second.signless() != entries_[i].second.signless()) {
        FailInvalid("a region yields {} as value {}, where {} is expected", Describe(got), i,
                    Describe(entries_[i]));
      }
    }
    return values;
  }

 private:
  using Entry = std::pair<size_t, ElementType>;  // The variant's index, and the element type.

  static std::string Describe(const Entry& entry) {
    return (entry.first == 0 ? "" : "a tensor of ") + entry.second.ToString();
  }

  std::vector<Entry> entries_;
};

// Passes the contents of every live buffer through a recorded region, after its own values. Each
// call of a region sets them all anew, so it does not matter how the last call ended.
class BufferCarrier {
 public:
  BufferCarrier(Builder& builder, std::vector<std::weak_ptr<Buffer>>& listed)
      : builder_(builder), origin_(builder.origin()) {
    std::erase_if(listed, [](const std::weak_ptr<Buffer>& buffer) { return buffer.expired(); });
    for (const std::weak_ptr<Buffer>& entry : listed) {
      if (BufferPtr buffer = entry.lock(); !buffer->being_modified) {
        on_entry_.push_back(buffer->contents);
        buffers_.push_back(std::move(buffer));
      }
    }
  }
  BufferCarrier(const BufferCarrier&) = delete;

  // If an exception passes, no buffer may keep contents that were made inside the region.
  ~BufferCarrier() {
    for (size_t i = 0; i < on_entry_.size(); ++i) buffers_[i]->contents = std::move(on_entry_[i]);
  }

  Values Pack(Values values) {
    for (const BufferPtr& buffer : buffers_) values.emplace_back(std::move(buffer->contents));
    builder_.set_origin(origin_);
    return values;
  }

  Values Unpack(Values values) {
    const size_t own = values.size() - buffers_.size();
    for (size_t i = 0; i < buffers_.size(); ++i) {
      buffers_[i]->contents = Flatten(builder_, std::get<View>(std::move(values[own + i])));
    }
    values.resize(own);
    return values;
  }

  Values Finish(Values results) {
    results = Unpack(std::move(results));
    on_entry_.clear();
    return results;
  }

 private:
  Builder& builder_;
  Origin origin_;
  std::vector<BufferPtr> buffers_;
  std::vector<View> on_entry_;
};

// Joins the two sides of a branch in the body of a nest.
Value Choose(const Scalar& condition, Value if_true, const Value& if_false) {
  if (const Scalar* scalar = std::get_if<Scalar>(&if_true)) {
    return Select(condition, *scalar, std::get<Scalar>(if_false));
  }
  const View& a = std::get<View>(if_true);
  const View& b = std::get<View>(if_false);
  if (a.storage != b.storage || a.layout != b.layout || !a.shift.known() || !b.shift.known() ||
      a.shift.bits() != b.shift.bits()) {
    throw NeedsLoops{};
  }
  return if_true;
}

}  // namespace

BufferPtr Builder::NewBuffer(View contents) {
  LeaveBody(*this);
  auto buffer = std::make_shared<Buffer>();
  buffer->contents = Flatten(*this, std::move(contents));
  if (backend_->records()) state_->buffers.push_back(buffer);
  return buffer;
}

View Builder::Contents(const BufferPtr& buffer) {
  View contents = buffer->contents;
  if (buffer->being_modified) {
    contents.storage = buffer->lent_storage.lock();
    if (in_body() || contents.storage == nullptr) FailOverlap();
  }
  return contents;
}

void Builder::Modify(const BufferPtr& buffer, absl::FunctionRef<View(View contents)> update) {
  LeaveBody(*this);
  if (buffer->being_modified) FailOverlap();
  buffer->being_modified = true;
  buffer->written = true;
  buffer->lent_storage = buffer->contents.storage;
  const absl::Cleanup done = [&] {
    buffer->being_modified = false;
    buffer->lent_storage.reset();
  };

  // A recording may be abandoned and tried again, so there the old contents stay until the end. On
  // the interpreter an exception ends the whole call.
  View old = buffer->contents;
  if (!backend_->records()) buffer->contents.storage = nullptr;
  View updated = Flatten(*this, update(std::move(old)));
  if (updated.count() != buffer->contents.count()) {
    FailInvalid("a buffer of {} elements cannot be given {}", buffer->contents.count(),
                updated.count());
  }
  buffer->contents = std::move(updated);
}

bool Builder::WasWritten(const BufferPtr& buffer) const { return buffer->written; }

Values Builder::If(const Scalar& condition, Values carried, Branch then, Branch otherwise) {
  CheckCondition(condition);
  if (condition.known()) return (condition.bits() ? then : otherwise)(std::move(carried));
  if (NestBuilder* body = state_->body) {
    Values results = body->Where(condition, carried, then);
    const Values others =
        Signature(results).Checked(body->Where(Not(condition), std::move(carried), otherwise));
    for (size_t i = 0; i < results.size(); ++i) {
      results[i] = Choose(condition, std::move(results[i]), others[i]);
    }
    return results;
  }

  BufferCarrier buffers(*this, state_->buffers);
  std::optional<Signature> signature;
  const auto run = [&](Branch branch, Values values) {
    values = branch(buffers.Unpack(std::move(values)));
    if (!signature) signature.emplace(values);
    return buffers.Pack(signature->Checked(std::move(values)));
  };
  return buffers.Finish(backend_->If(
      condition, buffers.Pack(std::move(carried)),
      [&](Values values) { return run(then, std::move(values)); },
      [&](Values values) { return run(otherwise, std::move(values)); }));
}

Values Builder::For(const Scalar& trip_count, Values carried, LoopBody body) {
  const Scalar trips = ToIndex(trip_count);
  const Signature signature(carried);
  if (trips.known() && (in_body() || trips.AsInt() <= 1)) {
    for (int64_t counter = 0; counter < trips.AsInt(); ++counter) {
      if (in_body()) state_->body->CountTrip(trips.AsInt());
      carried = signature.Checked(body(Scalar::Index(counter), std::move(carried)));
    }
    return carried;
  }
  LeaveBody(*this);

  BufferCarrier buffers(*this, state_->buffers);
  return buffers.Finish(
      backend_->For(trips, buffers.Pack(std::move(carried)), [&](Scalar counter, Values values) {
        values = body(std::move(counter), buffers.Unpack(std::move(values)));
        return buffers.Pack(signature.Checked(std::move(values)));
      }));
}

Values Builder::While(Values carried, LoopTest test, Branch body) {
  const Signature signature(carried);
  for (int64_t trips = 1; in_body(); ++trips) {
    auto [go_on, passed] = test(std::move(carried));
    CheckCondition(go_on);
    if (!go_on.known()) throw NeedsLoops{};
    if (go_on.bits() == 0) return std::move(passed);
    state_->body->CountTrip(trips);
    carried = signature.Checked(body(std::move(passed)));
  }

  BufferCarrier buffers(*this, state_->buffers);
  return buffers.Finish(backend_->While(
      buffers.Pack(std::move(carried)),
      [&](Values values) {
        auto [go_on, passed] = test(buffers.Unpack(std::move(values)));
        CheckCondition(go_on);
        return std::pair(std::move(go_on), buffers.Pack(std::move(passed)));
      },
      [&](Values values) {
        return buffers.Pack(signature.Checked(body(buffers.Unpack(std::move(values)))));
      }));
}

}  // namespace runir::prim
