package dev.canter.apps;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the main sources to writing through {@code OutputFiles}, which is what keeps existing files safe. */
class FileWritesTest {
    private static final Pattern WRITE = Pattern.compile(String.join(
            "|",
            "Files(\\s*\\.|::)(write|new(Output|BufferedWriter|ByteChannel)|move|copy|delete|create|set)",
            "import static java\\.nio\\.file\\.Files\\.",
            "StandardOpenOption",
            "FileOutputStream|FileWriter|FileHandler|RandomAccessFile\\(.*\"rw",
            "\\.(delete|mkdirs?|createNewFile)\\(\\)|\\.renameTo\\(|File\\.createTempFile",
            "(redirect\\w+|Redirect\\.\\w+|writeValue|ImageIO\\.write|new Print\\w+)\\(.*toFile"));

    /** Calls of {@code OutputFiles} and {@code SharedFiles} end in the same letters as those of {@code Files}. */
    private static final Pattern OWN_CLASS = Pattern.compile("\\wFiles\\b");

    /** The classes that write by themselves, and why that endangers nothing of a run's or a user's. */
    private static final Map<String, List<String>> EXEMPT = Map.of(
            "they are the rule", List.of("files/OutputFiles", "files/Draft", "folder/InodeFolderGuard"),
            "only temporary folders of their own",
                    List.of("apps/ScratchFolder", "conformance/GuardRules", "onnx/GpuBuild"),
            "only Canter's cache",
                    List.of("runtime/KernelCache", "install/Conda", "install/CachedInstallation", "setup/MujocoSetup"),
            "only files whose names hold a random number or a launch's id",
                    List.of("transport/MappedFile", "transport/SharedFiles", "ranks/FileHeartbeatStore"),
            "only logs in a new folder whose name holds the run's id", List.of("wandb/WandbProcesses"));

    @Test
    void onlyTheExemptClassesWriteByThemselves() throws IOException {
        List<String> writers = new ArrayList<>();
        try (Stream<Path> modules = Files.walk(Path.of(".."), 2)) {
            for (Path sources : modules.filter(module -> !module.startsWith("../examples"))
                    .map(module -> module.resolve("src/main/java"))
                    .filter(Files::isDirectory)
                    .toList()) {
                writers.addAll(writersIn(sources));
            }
        }

        assertThat(writers)
                .as("classes that change files without OutputFiles")
                .containsExactlyInAnyOrderElementsOf(
                        EXEMPT.values().stream().flatMap(List::stream).toList());
    }

    private static List<String> writersIn(Path sources) throws IOException {
        List<String> writers = new ArrayList<>();
        try (Stream<Path> files = Files.walk(sources)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".java")).toList()) {
                if (WRITE.matcher(OWN_CLASS.matcher(Files.readString(file)).replaceAll(""))
                        .find()) {
                    writers.add(file.getParent().getFileName() + "/"
                            + file.getFileName().toString().replace(".java", ""));
                }
            }
        }
        return writers;
    }
}
