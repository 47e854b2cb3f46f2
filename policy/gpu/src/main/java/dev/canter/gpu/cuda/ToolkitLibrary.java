package dev.canter.gpu.cuda;

import dev.canter.common.BadInputException;
import dev.canter.gpu.runtime.NativeFunction;
import dev.canter.gpu.runtime.SharedLibrary;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The libraries that come with CUDA's toolkit, a wheel or a conda package, and not with the driver. */
@SuppressWarnings("ImmutableEnumChecker") // its lists are unmodifiable
enum ToolkitLibrary {
    NVRTC("NVRTC", NvrtcApi.GET_ERROR_STRING, "libnvrtc.so.#", "libnvrtc-builtins.so.#.*"),
    CUBLAS("cuBLAS", CublasApi.GET_STATUS_NAME, "libcublas.so.#", "libcublasLt.so.#"),
    CUDNN(
            "cuDNN",
            CudnnApi.GET_ERROR_STRING,
            "libcudnn.so.9",
            "libcudnn_graph.so.9",
            "libcudnn_ops.so.9",
            "libcudnn_cnn.so.9",
            "libcudnn_heuristic.so.9",
            "libcudnn_engines_precompiled.so.9");

    private final String title;
    private final NativeFunction nameOfError;
    private final String file;

    /** Globs for the files that it opens by name, each after those that it needs. {@code #} is CUDA's major version. */
    private final List<String> parts;

    ToolkitLibrary(String title, NativeFunction nameOfError, String file, String... parts) {
        this.title = title;
        this.nameOfError = nameOfError;
        this.file = file;
        this.parts = List.of(parts);
    }

    String title() {
        return title;
    }

    String file(int major) {
        return file.replace("#", Integer.toString(major));
    }

    /** Whether the folder has all of its files. cuDNN aborts the process if it misses one. */
    boolean isIn(Path folder, int major) {
        return Files.isRegularFile(folder.resolve(file(major)))
                && partsIn(folder, major).noneMatch(List::isEmpty);
    }

    /**
     * Loads the library from a folder that has it. Its parts are loaded first and by their paths, so that it needs no
     * {@code LD_LIBRARY_PATH} and does not mix in the parts of another version.
     *
     * @throws BadInputException if a file cannot be loaded
     */
    CudaLibrary load(Path folder, int major) {
        partsIn(folder, major).flatMap(List::stream).forEach(this::loadFile);
        return new CudaLibrary(loadFile(folder.resolve(file(major))), nameOfError);
    }

    private Stream<List<Path>> partsIn(Path folder, int major) {
        return parts.stream().map(glob -> LibraryFolders.matching(folder, glob.replace("#", Integer.toString(major))));
    }

    private SharedLibrary loadFile(Path path) {
        return SharedLibrary.load(path.toString()).orElseThrow(() -> unusable("cannot be loaded from " + path));
    }

    /** The error for a library that is missing or unfit, with the remedy. */
    BadInputException unusable(String problem) {
        return new BadInputException(title + " " + problem
                + "; run `canter setup cuda`, or give the library's folder in " + LibraryFolders.VARIABLE);
    }

    /** The major and minor version of the library, once it is loaded. */
    String version(CudaLibrary loaded) {
        return switch (this) {
            case NVRTC -> new Nvrtc(loaded).version();
            case CUBLAS ->
                loaded.get(CublasApi.GET_PROPERTY, CublasApi.MAJOR_VERSION, CudaLibrary.RESULT) + "."
                        + loaded.get(CublasApi.GET_PROPERTY, CublasApi.MINOR_VERSION, CudaLibrary.RESULT);
            case CUDNN -> {
                long number = loaded.library().call(CudnnApi.GET_VERSION);
                yield number / 10_000 + "." + number / 100 % 100;
            }
        };
    }
}
