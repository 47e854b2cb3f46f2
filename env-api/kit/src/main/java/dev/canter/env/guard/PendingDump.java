package dev.canter.env.guard;

import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** A dump in memory, lacking only the list of bad rows, which may still grow. */
record PendingDump(Map<String, NpyArray> arrays, long step, Instant time, Optional<Path> model) {}
