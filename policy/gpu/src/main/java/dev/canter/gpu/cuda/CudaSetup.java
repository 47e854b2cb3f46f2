package dev.canter.gpu.cuda;

import dev.canter.common.BadInputException;
import dev.canter.env.install.CachedInstallation;
import dev.canter.env.install.Conda;
import dev.canter.gpu.runtime.GpuException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Does the work of {@code canter setup cuda}: finds NVRTC, cuBLAS and cuDNN, and fetches those that are missing. */
public final class CudaSetup {
    /** Without a driver, as on a cluster's login node, CUDA 12 is fetched, since the drivers for 13 run it too. */
    private static final List<Integer> WITHOUT_DRIVER = List.of(12, 13);

    private CudaSetup() {}

    /** Gives {@code results} a line for each library. */
    public static void install(Consumer<String> progress, Consumer<String> results) {
        if (!System.getProperty("os.name").equals("Linux")) {
            throw new BadInputException("Canter uses CUDA only on Linux; set device=opencl");
        }
        LibraryFolders folders = LibraryFolders.ofThisProcess();
        var toolkit = new CudaToolkit(folders, majors(folders, progress));
        for (ToolkitLibrary library : ToolkitLibrary.values()) {
            try {
                results.accept("Found " + toolkit.describe(library));
            } catch (BadInputException missing) {
                Path file = fetch(library, toolkit.major(), folders, progress, missing);
                results.accept("Installed " + library.title() + " (" + file + ")");
            }
        }
    }

    private static List<Integer> majors(LibraryFolders folders, Consumer<String> progress) {
        try {
            return new CudaDriver(folders).cudaDevices().getFirst().majors();
        } catch (BadInputException | GpuException noDevice) {
            progress.accept("this machine cannot use the libraries yet: " + noDevice.getMessage());
            return WITHOUT_DRIVER;
        }
    }

    private static Path fetch(
            ToolkitLibrary library,
            int major,
            LibraryFolders folders,
            Consumer<String> progress,
            BadInputException reason) {
        Path file = Path.of("lib", library.file(major));
        var installation = new CachedInstallation(library.title(), folders.installation(library, major), List.of(file));
        if (installation.isComplete()) {
            throw new BadInputException(
                    "the copy in " + installation.folder() + " is damaged, or hidden by one in "
                            + LibraryFolders.VARIABLE + "; remove one of them, because " + reason.getMessage(),
                    reason);
        }
        Conda conda = Conda.find(
                library.title(),
                "install the CUDA toolkit and cuDNN 9, or PyTorch, or give the libraries' folders in "
                        + LibraryFolders.VARIABLE);
        // Each library is looked for on its own, so the packages of the others are left out.
        installation.install(
                library.title() + " for CUDA " + major,
                progress,
                scratch -> conda.create(
                        scratch.resolve("staged"), packageOf(library, major), "cuda-version=" + major, "--no-deps"));
        return installation.folder().resolve(file);
    }

    private static String packageOf(ToolkitLibrary library, int major) {
        return switch (library) {
            case NVRTC -> "cuda-nvrtc=" + major;
            case CUBLAS -> "libcublas=" + major;
            // 9.10 is the last that runs on the GPUs which CUDA 13 has dropped.
            case CUDNN -> major == 12 ? "libcudnn=9.10" : "libcudnn=9";
        };
    }
}
