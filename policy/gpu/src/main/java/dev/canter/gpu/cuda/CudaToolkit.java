package dev.canter.gpu.cuda;

import dev.canter.common.BadInputException;
import dev.canter.gpu.runtime.SharedLibrary;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The libraries that one device can use. Each is loaded when it is first asked for. Thread-safe. */
final class CudaToolkit {
    private final LibraryFolders folders;
    private final List<Integer> majors;
    private final Map<ToolkitLibrary, CudaLibrary> loaded = new EnumMap<>(ToolkitLibrary.class);
    private final int major;

    /** {@code majors} are the major versions of CUDA that may be used, the preferred one first. */
    CudaToolkit(LibraryFolders folders, List<Integer> majors) {
        this.folders = folders;
        this.majors = majors;
        major = firstWith(ToolkitLibrary.NVRTC, ToolkitLibrary.CUBLAS)
                .or(() -> firstWith(ToolkitLibrary.NVRTC))
                .orElse(majors.getFirst());
    }

    private Optional<Integer> firstWith(ToolkitLibrary... libraries) {
        return majors.stream()
                .filter(version -> Stream.of(libraries)
                        .allMatch(library -> folders.find(library, version).isPresent()))
                .findFirst();
    }

    /** The major version of CUDA whose libraries are used, or would be if they were installed. */
    int major() {
        return major;
    }

    /** Throws {@link BadInputException} with the remedy if the library is missing or unfit. */
    synchronized CudaLibrary load(ToolkitLibrary library) {
        return loaded.computeIfAbsent(library, _ -> {
            Path folder = folders.find(library, major)
                    .orElseThrow(() -> library.unusable("for CUDA " + major + " is not installed"));
            CudaLibrary found = library.load(folder, major);
            if (library == ToolkitLibrary.CUDNN) loadNeedsOf(found, folder);
            return found;
        });
    }

    /** cuDNN's file names do not say which CUDA it was built for. It opens that version's NVRTC and cuBLAS by name. */
    private void loadNeedsOf(CudaLibrary cudnn, Path cudnnFolder) {
        int builtFor = (int) (cudnn.library().call(CudnnApi.GET_CUDART_VERSION) / 1000);
        String problem = "in " + cudnn.library().name() + " is for CUDA " + builtFor;
        if (!majors.contains(builtFor)) {
            throw ToolkitLibrary.CUDNN.unusable(problem + ", which this driver or device does not support");
        }
        for (ToolkitLibrary needed : List.of(ToolkitLibrary.NVRTC, ToolkitLibrary.CUBLAS)) {
            Path folder = folders.find(needed, builtFor)
                    .orElseThrow(() -> ToolkitLibrary.CUDNN.unusable(
                            problem + ", whose " + needed.title() + " it needs and which is not installed"));
            var _ = needed.load(folder, builtFor);
        }
        // Its other engines vary with its version, and it works without them. None may come from another folder.
        LibraryFolders.matching(cudnnFolder, "libcudnn_engines_*.so.9")
                .forEach(engine -> SharedLibrary.load(engine.toString()));
    }

    /** The library's name, version and path. It throws as {@link #load} does. */
    String describe(ToolkitLibrary library) {
        CudaLibrary found = load(library);
        return library.title() + " " + library.version(found) + " ("
                + found.library().name() + ")";
    }
}
