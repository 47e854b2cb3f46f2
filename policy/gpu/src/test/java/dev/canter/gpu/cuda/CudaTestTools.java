package dev.canter.gpu.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.canter.env.install.UserCache;
import dev.canter.gpu.runtime.KernelSource;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The real NVRTC, NVIDIA's headers and a C++ compiler. {@code scripts/test --all} installs them. */
final class CudaTestTools {
    private static final Path PREFIX = UserCache.folder().resolve("cuda-headers");

    private CudaTestTools() {}

    /** The folder that has NVRTC. Without it, the test is skipped. */
    static Path libraries() {
        assumeTrue(Files.exists(PREFIX.resolve(".complete")), "NVRTC and CUDA's headers are not installed");
        return PREFIX.resolve("lib");
    }

    static Nvrtc nvrtc() {
        return new Nvrtc(
                new CudaToolkit(foldersOf(libraries().toString()), List.of(13, 12)).load(ToolkitLibrary.NVRTC));
    }

    /** Searches these folders, and none of this machine's. */
    static LibraryFolders foldersOf(String folders) {
        Path nowhere = Path.of("/nonexistent");
        return new LibraryFolders(
                name -> Optional.of(folders).filter(_ -> name.equals(LibraryFolders.VARIABLE)), nowhere, nowhere);
    }

    static List<String> kernelNames() {
        return Pattern.compile("(?m)^KERNEL (\\w+)\\(")
                .matcher(KernelSource.text())
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    /** Runs g++ in a folder, with NVIDIA's headers, and returns its errors; or an empty text if it succeeds. */
    static String compile(Path folder, String... arguments) throws IOException {
        assumeTrue(Files.isExecutable(Path.of("/usr/bin/g++")), "g++ is not installed");
        List<String> command = new ArrayList<>(List.of("/usr/bin/g++", "-std=c++17", "-w"));
        command.add("-I" + libraries().resolveSibling("include"));
        LibraryFolders.matching(PREFIX.resolve("targets"), "*")
                .forEach(target -> command.add("-I" + target.resolve("include")));
        command.addAll(List.of(arguments));
        Process compiler = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String errors = new String(compiler.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(compiler.onExit().join().exitValue() == 0).as(errors).isEqualTo(errors.isEmpty());
        return errors;
    }
}
