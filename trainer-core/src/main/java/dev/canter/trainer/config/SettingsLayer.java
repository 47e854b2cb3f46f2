package dev.canter.trainer.config;

import dev.canter.trainer.yaml.SourcedValue;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The values given in one place, by full key; {@code preset} is its name if that place is a preset. */
record SettingsLayer(@Nullable String preset, Map<String, SourcedValue> values) {}
