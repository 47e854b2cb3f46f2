package dev.canter.policy.onnx;

import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;

/** Temporary folders of native libraries, which are needed for as long as the process lives. */
final class Litter {
    private Litter() {}

    static void removeOnExit(Path folder) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> remove(folder.toFile()), "canter-onnx-litter"));
    }

    private static void remove(File file) {
        File[] children = file.listFiles();
        if (children != null) Arrays.stream(children).forEach(Litter::remove);
        file.delete();
    }
}
