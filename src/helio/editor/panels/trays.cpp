#include "helio/editor/panels/trays.hpp"

#include "helio/editor/panels/assets.hpp"

namespace helio::editing {
namespace {

void figure(std::string_view name, std::string_view value) {
  label(name, ink::faint);
  ImGui::SameLine(8.5F * em());
  label(value);
}

void draw_frame_times(const Desk& desk) {
  std::vector<float> whole(std::from_range,
                           std::views::transform(desk.frame_times, &FrameTime::whole_ms));
  std::vector<float> own(std::from_range,
                         std::views::transform(desk.frame_times, &FrameTime::processor_ms));
  ImGui::SeparatorText("Frames");
  if (whole.empty()) {
    return;
  }
  ImGui::PlotHistogram("##frames", whole.data(), static_cast<int>(whole.size()), 0, nullptr, 0,
                       FLT_MAX, {-FLT_MIN, 4 * em()});
  for (auto [name, times] : {std::pair("In all", &whole), std::pair("The main thread", &own)}) {
    std::ranges::sort(*times);
    figure(name, text("{:.1f} ms, at worst {:.1f}", (*times)[times->size() / 2], times->back()));
  }
  const HostedRun* const run = desk.work.run();
  const RenderStats drawn =
      (run != nullptr ? run->renderer() : desk.work.stage().renderer()).stats();
  figure("Instances", std::to_string(drawn.instances));
}

void draw_memory(Scene& scene) {
  constexpr std::ptrdiff_t most_owners = 4;
  ImGui::SeparatorText("Memory");
  figure("The process", describe_size(resident_bytes()));
  figure("Assets", text("{} of {}", describe_size(scene.assets().ledger().total()),
                        describe_size(scene.assets().memory_budget())));
  std::vector<HeapUse> owners = heap_use();
  std::ranges::sort(owners, std::greater(), &HeapUse::live_bytes);
  for (const HeapUse& owner : owners | std::views::take(most_owners)) {
    figure(text("Heap: {}", owner.owner), describe_size(owner.live_bytes));
  }
}

/// From above, with north up.
void draw_cells(Scene& scene) {
  ImGui::SeparatorText("Streaming");
  std::vector<StandIn> cells;
  scene.scenes().stand_ins(scene.view().position, cells);
  const SceneCounts counts = scene.scenes().counts();
  if (cells.empty() && counts.cells_loaded + counts.cells_loading == 0) {
    wrapped("Cells show here while a streaming scene is played.", ink::faint);
    return;
  }
  label(text("{} cells loaded, {} loading", counts.cells_loaded, counts.cells_loading));
  glm::ivec2 least(INT_MAX);
  glm::ivec2 most(INT_MIN);
  for (const StandIn& cell : cells) {
    least = glm::min(least, {cell.cell.second.x, cell.cell.second.z});
    most = glm::max(most, {cell.cell.second.x, cell.cell.second.z});
  }
  const Vec2 corner = from_gui(ImGui::GetCursorScreenPos());
  for (const StandIn& cell : cells) {
    const float side =
        7.5F * em() / static_cast<float>(std::max(most.x - least.x, most.y - least.y) + 1);
    const Vec2 at =
        corner + Vec2(glm::ivec2(cell.cell.second.x, cell.cell.second.z) - least) * side;
    ImGui::GetWindowDrawList()->AddRectFilled(to_gui(at), to_gui(at + side * 0.9F),
                                              cell.broken  ? ink::fault
                                              : cell.shown ? IM_COL32(70, 76, 88, 255)
                                                           : ink::accent);
  }
}

}  // namespace

ImU32 ink_of(Severity severity) {
  return std::array{ink::plain, ink::warning, ink::fault}[std::to_underlying(severity)];
}

void go_to(Desk& desk, const Subject& subject) {
  desk.later([&desk, subject]() -> Status {
    Workspace& work = desk.work;
    if (subject.file.ends_with(".scene") && work.run() == nullptr) {
      HELIO_TRY(work.open_scene(subject.file));
    }
    if (!subject.uid.empty() && !work.shown_entities({subject.uid}).empty()) {
      desk.select({subject.uid});
      desk.requests.frame = true;
    } else if (!subject.file.empty()) {
      desk.asset = subject.file;
    }
    return {};
  });
}

const std::deque<Message>& ConsolePanel::messages() {
  const Console& console = desk_.work.console();
  if (const std::uint64_t edition = console.edition();
      std::exchange(edition_, edition) != edition) {
    messages_ = console.messages();
  }
  return messages_;
}

void ConsolePanel::draw() {
  if (ImGui::Button("Clear")) {
    desk_.work.console().clear();
  }
  ImGui::SameLine();
  ImGui::Checkbox("Only problems", &only_problems_);
  ImGui::SameLine();
  label("A click goes to the node, and a double click opens the file.", ink::faint);
  ImGui::BeginChild("messages");
  for (int index = 0; const auto& [severity, words, repeats] : messages()) {
    if (only_problems_ && severity == Severity::Info) {
      continue;
    }
    const ImVec2 start = ImGui::GetCursorPos();
    const float height =
        ImGui::CalcTextSize(words.c_str(), nullptr, false, ImGui::GetContentRegionAvail().x).y;
    ImGui::PushID(index++);
    if (ImGui::Selectable("##message", false, ImGuiSelectableFlags_AllowDoubleClick, {0, height})) {
      const Subject subject = subject_of(words);
      ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && !subject.file.empty()
          ? open_asset(desk_, subject.file)
          : go_to(desk_, subject);
    }
    desk_.gui.mark(severity == Severity::Info ? "message" : "problem");
    ImGui::PopID();
    ImGui::SetCursorPos(start);
    wrapped(repeats > 1 ? text("{} (×{})", words, repeats) : words, ink_of(severity));
  }
  if (ImGui::GetScrollY() >= ImGui::GetScrollMaxY()) {
    ImGui::SetScrollHereY(1);
  }
  ImGui::EndChild();
}

void draw_profile(Desk& desk) {
  if (ImGui::BeginTable("profile", 3, ImGuiTableFlags_PadOuterX)) {
    ImGui::TableNextColumn();
    draw_frame_times(desk);
    ImGui::TableNextColumn();
    draw_memory(desk.work.shown_scene());
    ImGui::TableNextColumn();
    draw_cells(desk.work.shown_scene());
    ImGui::EndTable();
  }
}

void draw_history(Desk& desk) {
  if (desk.work.tab() == nullptr) {
    return;
  }
  const History& history = desk.work.tab()->context.document.history();
  label(text("{} steps, in {}. A click goes to one.", history.steps().size(),
             describe_size(history.bytes())),
        ink::faint);
  ImGui::BeginChild("steps");
  ImGuiListClipper clipper;
  for (clipper.Begin(static_cast<int>(history.steps().size()) + 1); clipper.Step();) {
    for (int line = clipper.DisplayStart; line < clipper.DisplayEnd; ++line) {
      const std::size_t done = history.steps().size() - line;  // The latest is on top.
      ImGui::PushID(line);
      if (list_item(done == 0 ? "The beginning" : history.steps()[done - 1].label,
                    done == history.done(), done > history.done() ? ink::faint : ink::plain)) {
        desk.edit([done](const Context& context, const Uids& /*selected*/) {
          Document& document = context.document;
          while (document.history().done() != done &&
                 (document.history().done() > done ? document.undo() : document.redo())) {
          }
          return Status();
        });
      }
      ImGui::PopID();
    }
  }
  ImGui::EndChild();
}

}  // namespace helio::editing
