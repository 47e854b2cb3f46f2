package dev.canter.trainer.workers;

import dev.canter.transport.AgronaAccess;
import dev.canter.transport.SharedChannel;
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

/** Builds the command line of a worker JVM that has the same classes, modules and system properties as this JVM. */
final class JavaCommand {
    /**
     * The options of this JVM that a worker inherits. Heap sizes, collectors, agents and JMX ports are left out. The
     * {@code Tier4} thresholds keep the optimising compiler off the code that runs only while a worker starts.
     */
    private static final Pattern INHERITED = Pattern.compile(
            "-D(?!jdk\\.module\\.|java\\.class\\.path|com\\.sun\\.management)|-Xss|-XX:(UseAVX|Tier4)|-ea|-da"
                    + "|-(en|dis)ableassertions|--(add-(exports|opens|reads)|enable-(native-access|preview)"
                    + "|patch-module|upgrade-module-path|illegal-native-access|sun-misc-unsafe-memory-access)");

    /** These are removed for a worker. Their contents are among this JVM's options, and are filtered with those. */
    private static final List<String> OPTION_VARIABLES =
            List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

    private static final List<String> THREAD_VARIABLES =
            List.of("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS");

    private final List<String> arguments = new ArrayList<>();

    private final int threads;

    /** The worker's class path includes what the calling thread's context class loader has added. */
    JavaCommand(WorkerResources resources, List<String> userOptions) {
        threads = resources.threads();
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(option -> INHERITED.matcher(option).lookingAt())
                .forEach(arguments::add);
        addPaths();
        Module transport = SharedChannel.class.getModule();
        arguments.addAll(List.of(
                "--enable-native-access=" + (transport.isNamed() ? transport.getName() : "ALL-UNNAMED"),
                "-Xms16m",
                "-Xmx" + resources.heapMb() + "m",
                "-XX:ActiveProcessorCount=" + threads,
                "-XX:+ExitOnOutOfMemoryError",
                // A killed JVM would leave its hsperfdata file behind.
                "-XX:-UsePerfData"));
        AgronaAccess.missingOption().ifPresent(option -> arguments.add(option.replace(' ', '=')));
        if (userOptions.stream().noneMatch(option -> option.matches("-XX:\\+Use\\w+GC"))) {
            arguments.add("-XX:+UseSerialGC");
        }
        arguments.addAll(userOptions);
        Module trainer = ShardServer.class.getModule();
        if (trainer.isNamed()) arguments.add("--module");
        arguments.add((trainer.isNamed() ? trainer.getName() + "/" : "") + ShardServer.class.getName());
    }

    /** A crash report goes to {@code logs}, if there is such a folder. */
    ProcessBuilder builder(@Nullable Path logs) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        if (logs != null) command.add(CrashReport.option(logs));
        command.addAll(arguments);
        var builder = new ProcessBuilder(command);
        OPTION_VARIABLES.forEach(builder.environment()::remove);
        THREAD_VARIABLES.forEach(name -> builder.environment().put(name, Integer.toString(threads)));
        return builder;
    }

    private void addPaths() {
        String modulePath = System.getProperty("jdk.module.path");
        if (modulePath != null) arguments.add("--module-path=" + modulePath);
        // --add-modules is given only if needed: it disables the JDK's archived module graph, and so slows the start.
        if (modulePath != null
                || ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent()) {
            arguments.add(ModuleLayer.boot().modules().stream()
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
        if (!classPath.isEmpty()) arguments.add("--class-path=" + String.join(File.pathSeparator, classPath));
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
