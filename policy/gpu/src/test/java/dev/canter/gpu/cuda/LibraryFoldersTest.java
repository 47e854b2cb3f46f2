package dev.canter.gpu.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class LibraryFoldersTest {
    @TempDir
    private Path root;

    private final Map<String, String> variables = new HashMap<>();

    @Test
    void thePlacesAreSearchedInTheDocumentedOrder() throws IOException {
        variables.put(LibraryFolders.VARIABLE, root.resolve("empty") + ":" + root.resolve("named"));
        Map.of(
                        "CUDA_HOME",
                        "home",
                        "CUDA_PATH",
                        "path",
                        "CONDA_PREFIX",
                        "conda",
                        "LD_LIBRARY_PATH",
                        "loader",
                        "PATH",
                        "bin")
                .forEach((name, folder) ->
                        variables.put(name, root.resolve(folder).toString()));
        Path python = Files.writeString(
                Files.createDirectory(root.resolve("bin")).resolve("python3"),
                "#!/bin/sh\necho; echo " + root + "/site\n");
        assertThat(python.toFile().setExecutable(true)).isTrue();
        List<String> fromLastToFirst = List.of(
                "usr/lib64",
                "loader",
                "site/nvidia/cu13/lib",
                "conda/lib",
                "usr/local/cuda/lib64",
                "path/lib64",
                "home/lib64",
                "cache/cuda-13/cublas/lib",
                "named");

        for (String folder : fromLastToFirst) {
            create(folder, "libcublas.so.13", "libcublasLt.so.13");
            assertThat(folders().find(ToolkitLibrary.CUBLAS, 13)).contains(root.resolve(folder));
        }
    }

    @Test
    void aFolderThatLacksAPartOfTheLibraryIsPassedOver() throws IOException {
        create("usr/local/cuda/lib64", "libnvrtc.so.12");
        create("usr/lib", "libnvrtc.so.12", "libnvrtc-builtins.so.12.4");

        assertThat(folders().find(ToolkitLibrary.NVRTC, 12)).contains(root.resolve("usr/lib"));
    }

    @Test
    void theNewestSupportedVersionThatIsWholeIsChosen() throws IOException {
        assertThat(new CudaToolkit(folders(), List.of(13, 12)).major()).isEqualTo(13);

        create("usr/lib", "libnvrtc.so.13", "libnvrtc-builtins.so.13.0");
        create("usr/lib", "libnvrtc.so.12", "libnvrtc-builtins.so.12.4", "libcublas.so.12", "libcublasLt.so.12");
        assertThat(new CudaToolkit(folders(), List.of(13, 12)).major()).isEqualTo(12);

        create("usr/lib", "libcublas.so.13", "libcublasLt.so.13");
        assertThat(new CudaToolkit(folders(), List.of(13, 12)).major()).isEqualTo(13);
        assertThat(new CudaToolkit(folders(), List.of(12)).major()).isEqualTo(12);
    }

    @Test
    void aMissingLibraryIsRefusedWithTheRemedy() {
        assertThatThrownBy(() -> new CudaToolkit(folders(), List.of(12)).load(ToolkitLibrary.CUDNN))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(
                        "cuDNN for CUDA 12 is not installed", "canter setup cuda", LibraryFolders.VARIABLE);
    }

    private LibraryFolders folders() {
        return new LibraryFolders(name -> Optional.ofNullable(variables.get(name)), root.resolve("cache"), root);
    }

    private void create(String folder, String... files) throws IOException {
        Path created = Files.createDirectories(root.resolve(folder));
        for (String file : files) Files.createFile(created.resolve(file));
    }
}
