package dev.canter.apps;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.Suggestions;
import dev.canter.trainer.config.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;

/** The presets or workloads that ship with the command. Each is a YAML resource that starts with a one-line summary. */
record BundledSettings(String kind, List<String> names) {
    static final BundledSettings PRESETS = new BundledSettings(
            "preset",
            List.of(
                    "cartpole",
                    "cartpole-novel",
                    "pendulum",
                    "acrobot",
                    "mountaincar",
                    "reacher",
                    "invertedpendulum",
                    "halfcheetah",
                    "hopper",
                    "walker2d",
                    "swimmer",
                    "ant",
                    "humanoid",
                    "quadruped",
                    "pointnav-blind",
                    "pointnav-depth",
                    "objectnav"));
    static final BundledSettings WORKLOADS = new BundledSettings(
            "workload",
            List.of(
                    "cartpole",
                    "pendulum",
                    "halfcheetah",
                    "wide",
                    "recurrent",
                    "visual",
                    "massive",
                    "resnet",
                    "stragglers"));

    Settings settings(String name) {
        if (!names.contains(name)) {
            throw new BadInputException("there is no " + kind + " " + name + "." + Suggestions.didYouMean(name, names)
                    + " Known: " + String.join(", ", names));
        }
        return Settings.empty().withPreset(name, read(name));
    }

    String summary(String name) {
        return read(name).lines().findFirst().orElseThrow().substring(1).strip();
    }

    private String read(String name) {
        try (InputStream in = BundledSettings.class.getResourceAsStream(kind + "s/" + name + ".yaml")) {
            return new String(Objects.requireNonNull(in, name).readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
