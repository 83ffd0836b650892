target_sources(runir_parser PRIVATE
  ../document.cc
  blobs.cc
  cleanup.cc
  encodings.cc
  extent.cc
  grouper.cc
  lines.cc
  load.cc
  overlay.cc
  records.cc
  scanner.cc)
target_link_libraries(runir_parser PUBLIC absl::flat_hash_set)
