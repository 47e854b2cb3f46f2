package dev.canter.policy.onnx;

import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Objects;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/**
 * Finds ONNX Runtime's GPU build where the CPU build hides it, as on the class path of the command line. The two have
 * the same classes, so it is enough to point those at the other's native libraries.
 */
final class GpuBuild {
    private static final String NATIVE_PATH = "onnxruntime.native.path";

    private GpuBuild() {}

    /** Call before the runtime starts. */
    static void prefer() throws IOException {
        if (System.getProperty(NATIVE_PATH) != null
                || !System.getProperty("os.arch").equals("amd64")) return;
        String platform = System.getProperty("os.name").startsWith("Windows") ? "win-x64/" : "linux-x64/";
        String folder = "ai/onnxruntime/native/" + platform;
        ClassLoader loader = Objects.requireNonNullElse(
                Thread.currentThread().getContextClassLoader(), ClassLoader.getSystemClassLoader());
        URL cuda = loader.getResource(folder + System.mapLibraryName("onnxruntime_providers_cuda"));
        if (cuda == null || !(cuda.openConnection() instanceof JarURLConnection connection)) return;
        connection.setUseCaches(false);
        try (JarFile jar = connection.getJarFile()) {
            System.setProperty(NATIVE_PATH, unpack(jar, folder).toString());
        }
    }

    private static Path unpack(JarFile jar, String folder) throws IOException {
        Path target = Files.createTempDirectory("canter-onnxruntime");
        Litter.removeOnExit(target);
        for (JarEntry entry : Collections.list(jar.entries())) {
            if (entry.isDirectory() || !entry.getName().startsWith(folder)) continue;
            try (InputStream library = jar.getInputStream(entry)) {
                Files.copy(library, target.resolve(Path.of(entry.getName()).getFileName()));
            }
        }
        return target;
    }
}
