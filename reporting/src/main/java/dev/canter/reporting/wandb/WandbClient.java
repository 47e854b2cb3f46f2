package dev.canter.reporting.wandb;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An installation of W&amp;B's client.
 *
 * @param command {@code wandb}, which holds the user's login and uploads
 * @param core {@code wandb-core}, the service that writes a run's file
 */
record WandbClient(Path command, Path core) {
    private static final Pattern MODE = Pattern.compile("(?m)^mode\\s*=\\s*(\\w+)");

    static WandbClient find(Map<String, String> environment) throws IOException {
        Path command = Pattern.compile(File.pathSeparator)
                .splitAsStream(environment.getOrDefault("PATH", ""))
                .map(folder -> Path.of(folder, "wandb"))
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst()
                .orElseThrow(() -> new IOException("there is no wandb on the PATH; install it with conda or pip"));
        Path libraries = command.toRealPath().resolveSibling("../lib").normalize();
        File[] pythons = libraries.toFile().listFiles((_, name) -> name.startsWith("python"));
        Path core = Stream.of(pythons == null ? new File[0] : pythons)
                .flatMap(python -> Stream.of("site-packages", "dist-packages").map(python.toPath()::resolve))
                .map(packages -> packages.resolve("wandb/bin/wandb-core"))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new IOException("there is no wandb-core in " + libraries
                        + "; put the bin folder of wandb 0.25 or later first on the PATH"));
        return new WandbClient(command, core);
    }

    /** W&amp;B's mode: that of {@code WANDB_MODE}, or the one that {@code wandb offline} stored, or else online. */
    static String mode(Map<String, String> environment) throws IOException {
        String variable = environment.getOrDefault("WANDB_MODE", "");
        if (!variable.isEmpty()) return variable.toLowerCase(Locale.ROOT);
        Path here = Path.of(environment.getOrDefault("WANDB_DIR", ""));
        String home = environment.getOrDefault("WANDB_CONFIG_DIR", environment.get("HOME") + "/.config/wandb");
        for (Path folder : List.of(here.resolve(".wandb"), here.resolve("wandb"), Path.of(home))) {
            if (!Files.isRegularFile(folder.resolve("settings"))) continue;
            Matcher mode = MODE.matcher(Files.readString(folder.resolve("settings")));
            if (mode.find()) return mode.group(1);
        }
        return "online";
    }
}
