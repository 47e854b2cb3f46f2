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
 * Makes ONNX Runtime use its GPU build when both builds are on the class path and the CPU build comes first, as with
 * {@code canter --classpath}. The two jars have the same classes, so it is enough to unpack the GPU build's native
 * libraries and point the runtime at them.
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
        // The JVM deletes in the reverse order of these calls, so the folder goes after its files.
        target.toFile().deleteOnExit();
        for (JarEntry entry : Collections.list(jar.entries())) {
            if (entry.isDirectory() || !entry.getName().startsWith(folder)) continue;
            Path file = target.resolve(Path.of(entry.getName()).getFileName());
            file.toFile().deleteOnExit();
            try (InputStream library = jar.getInputStream(entry)) {
                Files.copy(library, file);
            }
        }
        return target;
    }
}
