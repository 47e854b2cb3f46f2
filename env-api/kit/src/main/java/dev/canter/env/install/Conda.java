package dev.canter.env.install;

import dev.canter.common.BadInputException;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** The micromamba, mamba or conda program that fetches packages from conda-forge. */
public record Conda(Path program) {
    private static final int LINES_SHOWN = 20;

    /** If there is none, the error names the {@code product} that needs it and the {@code alternative} to fetching. */
    public static Conda find(String product, String alternative) {
        List<String> folders = List.of(UserCache.variable("PATH").orElse("").split(File.pathSeparator));
        Stream<Path> onPath = Stream.of("micromamba", "mamba", "conda")
                .flatMap(name -> folders.stream().map(folder -> Path.of(folder, name)));
        Stream<Path> named = Stream.of("MAMBA_EXE", "CONDA_EXE")
                .flatMap(name -> UserCache.variable(name).stream())
                .map(Path::of);
        return Stream.concat(onPath, named)
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst()
                .map(file -> new Conda(file.toAbsolutePath()))
                .orElseThrow(() -> new BadInputException(product
                        + " is fetched with micromamba, mamba or conda, and none is on the PATH. Install one"
                        + " (micromamba is a single file), or " + alternative));
    }

    /** Installs packages into the new folder {@code prefix}, and returns that folder. */
    public Path create(Path prefix, String... packages) throws IOException {
        List<String> command = new ArrayList<>(List.of(program.toString(), "create", "--yes", "--prefix"));
        command.addAll(List.of(prefix.toString(), "--override-channels", "--channel", "conda-forge"));
        command.addAll(List.of(packages));
        Path log = prefix.resolveSibling(prefix.getFileName() + ".log");
        int status = run(new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()));
        if (status == 0) return prefix;
        List<String> lines = new String(Files.readAllBytes(log), StandardCharsets.UTF_8)
                .lines()
                .toList();
        String message = program + " could not fetch " + packages[0] + " from conda-forge:\n"
                + String.join("\n", lines.subList(Math.max(0, lines.size() - LINES_SHOWN), lines.size()));
        throw new UncheckedIOException(message, new IOException("exit status " + status));
    }

    /** Returns the exit status. A signal that ends this JVM also ends the installer, even while that is starting. */
    private static int run(ProcessBuilder builder) throws IOException {
        var started = new CompletableFuture<Optional<Process>>();
        var stop = new Thread(() -> started.join().ifPresent(Process::destroy));
        Runtime.getRuntime().addShutdownHook(stop);
        try {
            Process process = builder.start();
            started.complete(Optional.of(process));
            process.getOutputStream().close();
            return process.onExit().join().exitValue();
        } finally {
            started.complete(Optional.empty());
            removeHook(stop);
        }
    }

    private static void removeHook(Thread hook) throws IOException {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException shuttingDown) {
            throw new InterruptedIOException("stopped by a signal");
        }
    }
}
