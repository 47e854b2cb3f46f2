package dev.canter.gpu.cuda;

import dev.canter.env.install.UserCache;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** The folders in which NVIDIA's libraries are looked for, in order. */
final class LibraryFolders {
    /** Lists folders that are searched before all others, for the driver too. */
    static final String VARIABLE = "CANTER_CUDA_LIBRARIES";

    /** Containers mount the driver in the first, and Windows shows it to Linux in the second. */
    private static final List<String> SYSTEM = List.of(
            "/usr/local/nvidia/lib64",
            "/usr/lib/wsl/lib",
            "/usr/lib/x86_64-linux-gnu",
            "/usr/lib/aarch64-linux-gnu",
            "/usr/lib64",
            "/usr/lib");

    private static final int PYTHON_SECONDS = 10;

    private final Function<String, Optional<String>> variables;
    private final Path cache;
    private final Path root;
    private @Nullable List<Path> wheels;

    /** {@code root} is the folder that holds {@code /usr}. */
    LibraryFolders(Function<String, Optional<String>> variables, Path cache, Path root) {
        this.variables = variables;
        this.cache = cache;
        this.root = root;
    }

    static LibraryFolders ofThisProcess() {
        return new LibraryFolders(UserCache::variable, UserCache.folder(), Path.of("/"));
    }

    /** The names to load the driver by. The bare file name leaves the search to the system's loader. */
    Stream<String> driverNames() {
        String file = "libcuda.so.1";
        Function<Path, String> path = folder -> folder.resolve(file).toString();
        return Stream.of(listed(VARIABLE).map(path), Stream.of(file), system().map(path))
                .flatMap(names -> names);
    }

    /** Where {@code canter setup cuda} installs a library for this major version of CUDA. */
    Path installation(ToolkitLibrary library, int major) {
        return cache.resolve("cuda-" + major, library.name().toLowerCase(Locale.ROOT));
    }

    /** The first folder that has this library for this major version of CUDA. */
    Optional<Path> find(ToolkitLibrary library, int major) {
        // The cache comes early, so that a library is fetched once and for all if the machine's own is unfit.
        return Stream.<Supplier<Stream<Path>>>of(
                        () -> listed(VARIABLE),
                        () -> Stream.of(installation(library, major).resolve("lib")),
                        this::prefixes,
                        () -> wheels().stream(),
                        () -> Stream.concat(listed("LD_LIBRARY_PATH"), system()))
                .flatMap(Supplier::get)
                .filter(folder -> library.isIn(folder, major))
                .findFirst();
    }

    private Stream<Path> listed(String variable) {
        return variables.apply(variable).stream()
                .flatMap(value -> Stream.of(value.split(File.pathSeparator)))
                .filter(folder -> !folder.isEmpty())
                .map(folder -> Path.of(folder).toAbsolutePath());
    }

    private Stream<Path> system() {
        return SYSTEM.stream().map(folder -> root.resolve(folder.substring(1)));
    }

    /** The libraries of CUDA toolkits and of the active conda environment. */
    private Stream<Path> prefixes() {
        Stream<Path> usual = Stream.of(root.resolve("usr/local/cuda"));
        return Stream.of(listed("CUDA_HOME"), listed("CUDA_PATH"), usual, listed("CONDA_PREFIX"))
                .flatMap(prefixes -> prefixes)
                .flatMap(prefix -> Stream.of(prefix.resolve("lib64"), prefix.resolve("lib")));
    }

    /** The libraries of the {@code nvidia-*} wheels, which PyTorch and JAX install. */
    private synchronized List<Path> wheels() {
        if (wheels == null) {
            wheels = listed("PATH")
                    .map(folder -> folder.resolve("python3"))
                    .filter(Files::isExecutable)
                    .limit(1)
                    .flatMap(python -> modulePath(python).stream())
                    .flatMap(packages -> matching(Path.of(packages, "nvidia"), "*").stream())
                    .map(wheel -> wheel.resolve("lib"))
                    .toList();
        }
        return wheels;
    }

    /** Asks the interpreter, because it may be a link or a script that stands for one in another place. */
    private static List<String> modulePath(Path python) {
        try {
            Process process = new ProcessBuilder(python.toString(), "-c", "import sys; print(*sys.path, sep='\\n')")
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            process.getOutputStream().close();
            var exit = process.onExit().completeOnTimeout(process, PYTHON_SECONDS, TimeUnit.SECONDS);
            if (exit.join().isAlive()) {
                process.destroyForcibly();
                return List.of();
            }
            try (var output = process.inputReader()) {
                return output.lines().filter(line -> line.startsWith("/")).toList();
            }
        } catch (IOException cannotRun) {
            return List.of();
        }
    }

    /** The files of a folder whose names match a glob, sorted; none if the folder cannot be read. */
    static List<Path> matching(Path folder, String glob) {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, glob)) {
            return StreamSupport.stream(files.spliterator(), false).sorted().toList();
        } catch (IOException unreadable) {
            return List.of();
        }
    }
}
