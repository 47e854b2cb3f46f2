package dev.canter.gpu.runtime;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** The text of Canter's kernels, in the subset of C that CUDA and OpenCL both compile. */
public final class KernelSource {
    /** In the order in which they use each other. */
    private static final List<String> FILES = List.of(
            "prelude",
            "activations",
            "convolution",
            "copies",
            "inputs",
            "pooling",
            "channels",
            "recurrent",
            "distributions",
            "losses",
            "optimizer");

    private KernelSource() {}

    /** All kernels as one program. */
    public static String text() {
        return FILES.stream().map(KernelSource::read).collect(Collectors.joining("\n"));
    }

    private static String read(String file) {
        try (InputStream in = KernelSource.class.getResourceAsStream("/dev/canter/gpu/kernels/" + file + ".cl")) {
            String code = new String(Objects.requireNonNull(in).readAllBytes(), StandardCharsets.UTF_8);
            return "#line 1 \"" + file + ".cl\"\n" + code;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
