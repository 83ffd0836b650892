runir_component(golden
  SOURCES
    baseline.cc
    case_folder.cc
    counterparts.cc
    culprit.cc
    diff.cc
    diff_text.cc
    engine_diff.cc
    entry_points.cc
    extract.cc
    failure.cc
    fingerprint.cc
    flag_file.cc
    golden.cc
    graph.cc
    history.cc
    intermediates.cc
    invocation.cc
    manifest.cc
    new_step.cc
    record.cc
    report.cc
    report_html.cc
    report_junit.cc
    results.cc
    slice.cc
    slice_text.cc
    staged_folder.cc
    test_list.cc
    test_runner.cc
    trace.cc
    trap.cc
    values.cc
  DEPS runir_api nlohmann_json::nlohmann_json)
# It reads every element of every value of a model.
set_source_files_properties(fingerprint.cc PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
