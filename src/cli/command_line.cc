#include "src/cli/command_line.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "runir/info.h"
#include "runir/words.h"
#include "src/cli/console.h"

namespace runir::cli {
namespace {

constexpr int kHelpColumn = 30;

// Last first, as CLI11 wants them. It would take the word after `--flag=` for the missing value.
std::vector<std::string> ToStack(const std::vector<std::string>& words) {
  std::vector<std::string> stack;
  for (auto word = words.rbegin(); word != words.rend(); ++word) {
    if (word->starts_with("--") && word->find('=') == word->size() - 1) {
      stack.insert(stack.end(), {"", word->substr(0, word->size() - 1)});
    } else {
      stack.push_back(*word);
    }
  }
  return stack;
}

void AddFlag(CLI::App& app, const Flag& flag) {
  const auto set = [&flag](const std::string& value) {
    try {
      flag.set(value);
    } catch (const Failure& failure) {
      FailUsage("{}: {}", flag.names.substr(0, flag.names.find(',')),
                std::string(failure.status.message()));
    }
  };
  CLI::Option* option =
      flag.value_name.empty()
          ? app.add_flag_function(
                flag.names, [set](int64_t count) { set(count > 0 ? "true" : "false"); }, flag.help)
          : app.add_option_function<std::string>(flag.names, set, flag.help)
                ->type_name(flag.value_name)
                ->trigger_on_parse();
  if (flag.help.empty()) option->group("");
}

[[noreturn]] void FailUnknownFlag(const CLI::App& app, const std::string& word) {
  std::vector<std::string> names;
  for (const CLI::Option* option : app.get_options()) {
    for (const std::string& name : option->get_lnames()) names.push_back("--" + name);
  }
  const std::string name = word.substr(0, word.find('='));
  const std::string nearest = NearestName(name, names, std::max<size_t>(2, name.size() / 3));
  if (!nearest.empty()) FailUsage("there is no flag {}; did you mean {}?", name, nearest);
  FailUsage("there is no flag {}; `{} --help` lists them", name, app.get_name());
}

}  // namespace

std::vector<std::string> ParseCommandLine(const std::vector<std::string>& words, const Flags& flags,
                                          const Help& help) {
  CLI::App app(help.summary, help.name);
  app.allow_extras()->footer(help.footer);
  app.get_formatter()->column_width(kHelpColumn);
  app.get_formatter()->label("OPTIONS", "FLAGS] [" + help.operands);
  app.set_version_flag("--version", fmt::format("run-ir {}", Version()));
  for (const Flag& flag : flags) AddFlag(app, flag);
  app.add_option("--flagfile", "Reads more flags, one a line")->type_name("FILE");
  try {
    app.parse(ToStack(words));
  } catch (const CLI::Success& done) {
    Write(done.get_name() == "CallForVersion" ? app.version() + "\n" : app.help());
    Exit(kExitSuccess);
  } catch (const CLI::ArgumentMismatch& error) {
    const bool lacks_value = std::string_view(error.what()).ends_with(" missing");
    FailUsage("{}", lacks_value ? words.back() + " needs a value" : error.what());
  } catch (const CLI::ParseError& error) {
    FailUsage("{}", error.what());
  }
  std::vector<std::string> operands;
  bool flags_ended = false;
  for (const std::string& word : app.remaining()) {
    if (word == "--" && !std::exchange(flags_ended, true)) continue;
    if (!flags_ended && word.size() > 1 && word.starts_with('-')) FailUnknownFlag(app, word);
    operands.push_back(word);
  }
  return operands;
}

}  // namespace runir::cli
