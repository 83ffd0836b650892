#include "runir/program.h"

#include "runtime/thread_pool.h"
#include "src/api/access.h"
#include "src/api/compiled_function.h"
#include "src/api/describe.h"
#include "src/api/loaded_program.h"

namespace runir {

absl::StatusOr<std::shared_ptr<ThreadPool>> MakeThreadPool(int threads) {
  constexpr int kMaxThreads = 1024;
  return api::Guard(nullptr, [&] {
    if (threads < 0 || threads > kMaxThreads) {
      FailInvalid("the thread count must be from 1 to {}, but is {}", kMaxThreads, threads);
    }
    return std::make_shared<ThreadPool>(threads > 0 ? threads : ThreadPool::AvailableCpus());
  });
}

Program api::Access::ProgramOf(const Function& function) {
  Program program({function.state_, &function.state_->program()});
  program.globals_ = function.globals_;
  return program;
}

Document api::Access::DocumentOf(const Program& program) {
  return Document({program.state_, &program.state_->document()});
}

const ir::Module& api::Access::ModuleOf(const Program& program) { return program.state_->module(); }

const analysis::ModuleFacts& api::Access::FactsOf(const Program& program) {
  return program.state_->facts();
}

made_up::DataMaker& api::Access::DataMakerOf(const Program& program) {
  return program.state_->supplier().data_maker();
}

absl::StatusOr<Program> api::Access::LoadWithin(const Document& document, Options options,
                                                parser::Reach reach, const ir::ModulePtr& parsed) {
  const parser::Document& text = DocumentOf(document);
  const ChosenDump dump = {options.dump, parsed};
  return Guard(&text.source(), [&] {
    return Program(std::make_shared<LoadedProgram>(text, std::move(options), reach,
                                                   parsed != nullptr ? &dump : nullptr));
  });
}

absl::StatusOr<Program> api::Access::Reload(const Program& program, Options options) {
  const LoadedProgram& loaded = *program.state_;
  return loaded.Guard([&] {
    return Program(std::make_shared<LoadedProgram>(loaded.document(), std::move(options),
                                                   parser::Reach::kWhole, &loaded.chosen_dump()));
  });
}

absl::StatusOr<Program> Program::Load(const Document& document, Options options) {
  const parser::Document& text = api::Access::DocumentOf(document);
  return api::Guard(&text.source(), [&] {
    return Program(std::make_shared<api::LoadedProgram>(text, std::move(options)));
  });
}

absl::StatusOr<Program> Program::Load(const std::string& path, Options options) {
  const absl::StatusOr<Document> document = Document::Open(path, options.max_memory);
  if (!document.ok()) return document.status();
  return Load(*document, std::move(options));
}

absl::StatusOr<Program> Program::FromText(std::string text, Options options) {
  const absl::StatusOr<Document> document = Document::FromText(std::move(text));
  if (!document.ok()) return document.status();
  return Load(*document, std::move(options));
}

absl::StatusOr<Function> Program::GetFunction(std::string_view name) const {
  return state_->Guard([&] {
    return Function({state_, &state_->GetFunction(api::ChooseFunction(state_->module(), name))},
                    globals_);
  });
}

absl::StatusOr<Tensor> Program::GetGlobal(std::string_view name) const {
  return state_->Guard([&] { return state_->GetGlobal(name, globals_.get()); });
}

absl::Status Program::SetGlobal(std::string_view name, const Tensor& value) const {
  return state_->Guard([&] { state_->SetGlobal(name, value, globals_.get()); });
}

absl::StatusOr<Program> Program::Fork() const {
  return state_->Guard([&] {
    Program fork(state_);
    fork.globals_ = state_->ForkGlobals(globals_.get());
    return fork;
  });
}

absl::StatusOr<ProgramInfo> Program::Inspect() const {
  return state_->Guard([&] { return api::DescribeProgram(*state_); });
}

int Program::dump() const { return state_->dump(); }

Engine Program::engine() const { return state_->options().engine; }

int Program::threads() const { return state_->pool()->threads(); }

}  // namespace runir
