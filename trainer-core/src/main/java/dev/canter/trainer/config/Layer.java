package dev.canter.trainer.config;

import dev.canter.trainer.yaml.Given;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The values given in one place, by full key; {@code preset} is its name if that place is a preset. */
record Layer(@Nullable String preset, Map<String, Given> values) {}
