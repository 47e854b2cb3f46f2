package dev.canter.apps;

import dev.canter.common.BadInputException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** A command with the {@code --classpath} option, which makes a user's environments and extensions available. */
abstract class ClasspathCommand implements Callable<Integer> {
    @Option(
            names = {"--classpath", "-cp"},
            paramLabel = "PATH",
            description = "Your own jars or class folders, as for java; DIR/* means all jars in DIR.")
    private List<String> paths = new ArrayList<>();

    /** Does the command's work, and returns the exit status. */
    abstract int run();

    @Override
    public final Integer call() {
        if (!paths.isEmpty()) installClassLoader();
        return run();
    }

    /** Makes the user's classes visible to this thread and to the threads that it starts. */
    private void installClassLoader() {
        URL[] urls = paths.stream()
                .flatMap(Pattern.compile(Pattern.quote(File.pathSeparator))::splitAsStream)
                .filter(entry -> !entry.isEmpty())
                .flatMap(entry -> expand(entry).stream())
                .map(ClasspathCommand::toUrl)
                .toArray(URL[]::new);
        Thread.currentThread()
                .setContextClassLoader(new URLClassLoader(urls, getClass().getClassLoader()));
    }

    /** The option as it was given, to append to a suggested command that needs the same classes. */
    String classpathOptions() {
        return paths.stream()
                .map(path -> " --classpath " + ShellWords.quote(path))
                .collect(Collectors.joining());
    }

    private static List<Path> expand(String entry) {
        boolean allJars = entry.equals("*") || entry.endsWith(File.separator + "*");
        Path path = Path.of(allJars ? entry.substring(0, entry.length() - 1) : entry);
        if (!Files.exists(path)) {
            throw new BadInputException("--classpath names " + path
                    + ", which does not exist; give a jar, or the folder that holds your top package");
        }
        if (!allJars) return List.of(path);
        try (Stream<Path> files = Files.list(path)) {
            return files.filter(file -> file.toString().endsWith(".jar"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new BadInputException(
                    "--classpath names " + entry + ", but " + path + " cannot be listed; give a folder of jars", e);
        }
    }

    private static URL toUrl(Path path) {
        try {
            return path.toUri().toURL();
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }
}
