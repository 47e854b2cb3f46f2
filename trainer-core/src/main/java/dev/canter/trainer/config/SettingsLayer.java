package dev.canter.trainer.config;

import dev.canter.trainer.yaml.SourcedValue;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One layer of {@link Settings}, by full key. {@code preset} is the layer's name if it is a preset, or else null. */
record SettingsLayer(@Nullable String preset, Map<String, SourcedValue> values) {}
