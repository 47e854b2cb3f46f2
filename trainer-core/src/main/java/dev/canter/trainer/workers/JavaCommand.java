package dev.canter.trainer.workers;

import dev.canter.transport.AgronaAccess;
import dev.canter.transport.Channel;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The command of a worker JVM that sees the same classes, modules and properties as this one. */
final class JavaCommand {
    /** Not the heap, the collector, agents or anything that opens a port. */
    private static final Pattern INHERITED = Pattern.compile(
            "-D(?!jdk\\.module\\.|java\\.class\\.path|com\\.sun\\.management)|-Xss|-XX:UseAVX|-ea|-da|-enableassertions"
                    + "|-disableassertions|--(add-(exports|opens|reads)|enable-(native-access|preview)|patch-module"
                    + "|upgrade-module-path|illegal-native-access|sun-misc-unsafe-memory-access)");

    /** What these hold is among this JVM's options already, and passes the same filter. */
    private static final List<String> OPTION_VARIABLES =
            List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

    private static final List<String> THREAD_VARIABLES =
            List.of("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS");

    private final List<String> options = new ArrayList<>();
    private final List<String> start;
    private final int threads;

    /** Takes the classes that the calling thread sees. */
    JavaCommand(Class<?> main, WorkerResources budget, List<String> userOptions) {
        threads = budget.threads();
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(option -> INHERITED.matcher(option).lookingAt())
                .forEach(options::add);
        addPaths();
        Module transport = Channel.class.getModule();
        options.addAll(List.of(
                "--enable-native-access=" + (transport.isNamed() ? transport.getName() : "ALL-UNNAMED"),
                "-Xms16m",
                "-Xmx" + budget.heapMb() + "m",
                "-XX:ActiveProcessorCount=" + threads,
                "-XX:+ExitOnOutOfMemoryError",
                // A killed JVM would leave that file behind.
                "-XX:-UsePerfData"));
        AgronaAccess.missingOption().ifPresent(option -> options.add(option.replace(' ', '=')));
        if (userOptions.stream().noneMatch(option -> option.matches("-XX:\\+Use\\w+GC"))) {
            options.add("-XX:+UseSerialGC");
        }
        options.addAll(userOptions);
        start = main.getModule().isNamed()
                ? List.of("--module", main.getModule().getName() + "/" + main.getName())
                : List.of(main.getName());
    }

    /** A crash report goes to {@code logs}, if there is such a folder. */
    ProcessBuilder builder(@Nullable Path logs) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        if (logs != null) command.add(CrashReport.option(logs));
        command.addAll(options);
        command.addAll(start);
        var builder = new ProcessBuilder(command);
        OPTION_VARIABLES.forEach(builder.environment()::remove);
        THREAD_VARIABLES.forEach(name -> builder.environment().put(name, Integer.toString(threads)));
        return builder;
    }

    private void addPaths() {
        String modulePath = System.getProperty("jdk.module.path");
        if (modulePath != null) options.add("--module-path=" + modulePath);
        // Naming any module would switch off the JDK's archive of its module graph, which speeds the start.
        if (modulePath != null
                || ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent()) {
            options.add(ModuleLayer.boot().modules().stream()
                    .map(Module::getName)
                    .sorted()
                    .collect(Collectors.joining(",", "--add-modules=", "")));
        }
        List<String> classPath = new ArrayList<>();
        for (var loader = Thread.currentThread().getContextClassLoader(); loader != null; loader = loader.getParent()) {
            if (loader instanceof URLClassLoader added) classPath.addAll(0, files(added.getURLs()));
        }
        classPath.addFirst(System.getProperty("java.class.path", ""));
        classPath.removeIf(String::isEmpty);
        if (!classPath.isEmpty()) options.add("--class-path=" + String.join(File.pathSeparator, classPath));
    }

    private static List<String> files(URL[] urls) {
        List<String> files = new ArrayList<>();
        for (URL url : urls) {
            if (!url.getProtocol().equals("file")) continue;
            try {
                files.add(Path.of(url.toURI()).toString());
            } catch (URISyntaxException notEscaped) {
                files.add(url.getPath());
            }
        }
        return files;
    }
}
