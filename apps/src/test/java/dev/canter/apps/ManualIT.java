package dev.canter.apps;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compiles the Java blocks of the manual against the exported packages, and follows its links.
 *
 * <p>A block is a whole file, members of a class, or statements. It can use the types that other blocks of its page
 * declare, and the members in a comment {@code <!-- given: ... -->} on the line before it.
 */
class ManualIT {
    private static final Path ROOT = Path.of("..");
    private static final Pattern BLOCK =
            Pattern.compile("(?ms)(?:^<!-- given:((?:(?!-->).)*)-->\\s*)?^```java\\n(.*?)^```");
    private static final Pattern MEMBER = Pattern.compile(
            "(?m)^(@Override|(public|private|protected|static|final class|class|record|interface|void) )");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]+))?\\)");

    private static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            Stream<Path> others = Stream.of("README.md", "CHANGELOG.md", "CONTRIBUTING.md", "benchmarks/README.md")
                    .map(ROOT::resolve);
            return Stream.concat(docs.filter(page -> page.toString().endsWith(".md")), others)
                    .toList();
        }
    }

    @Test
    void everyJavaBlockCompiles(@TempDir Path folder) throws IOException {
        String imports = imports();
        List<String> files = new ArrayList<>();
        for (Path page : pages()) {
            List<MatchResult> blocks =
                    BLOCK.matcher(Files.readString(page)).results().toList();
            if (blocks.isEmpty()) continue;
            String name = page.getFileName().toString().replaceAll("\\W", "_");
            var outer = new StringBuilder(imports + "class " + name + " {\n");
            for (MatchResult block : blocks) {
                String code = block.group(2);
                if (code.startsWith("import ")) {
                    String file = Pattern.compile("class (\\w+)")
                            .matcher(code)
                            .results()
                            .findFirst()
                            .orElseThrow()
                            .group(1);
                    files.add(Files.writeString(folder.resolve(file + ".java"), code)
                            .toString());
                } else {
                    outer.append(asMembers(code, block.group(1) == null ? "" : block.group(1), block.start()));
                }
            }
            files.add(Files.writeString(folder.resolve(name + ".java"), outer + "}\n")
                    .toString());
        }
        assertThat(files).hasSizeGreaterThan(10);

        List<String> arguments = new ArrayList<>(List.of(
                "--module-path", Processes.MODULE_PATH, "--add-modules", "ALL-MODULE-PATH", "-d", folder.toString()));
        arguments.addAll(files);
        var output = new StringWriter();
        var writer = new PrintWriter(output, true);
        int status =
                ToolProvider.findFirst("javac").orElseThrow().run(writer, writer, arguments.toArray(String[]::new));
        assertThat(status).as(output.toString()).isZero();
    }

    private static String asMembers(String code, String given, int number) {
        if (MEMBER.matcher(code).find()
                && Pattern.compile("(?m)^(\\w+ )*(class|record|interface) ")
                        .matcher(code)
                        .find()) {
            return given + "\n" + code;
        }
        String members = MEMBER.matcher(code).find() ? code : "void statements() throws Exception {\n" + code + "}\n";
        return "class Block" + number + " {\n" + given + "\n" + members + "}\n";
    }

    /** Imports the packages that are exported to everyone, and the usual ones of the JDK. */
    private static String imports() {
        Path[] jars = Stream.of(Processes.MODULE_PATH.split(File.pathSeparator))
                .map(Path::of)
                .toArray(Path[]::new);
        Stream<String> ours = ModuleFinder.of(jars).findAll().stream()
                .flatMap(module -> module.descriptor().exports().stream())
                .filter(export -> !export.isQualified())
                .map(ModuleDescriptor.Exports::source)
                .filter(name -> name.startsWith("dev.canter."));
        return Stream.concat(
                        ours, Stream.of("java.io", "java.nio.file", "java.time", "java.util", "java.util.function"))
                .map(name -> "import " + name + ".*;\n")
                .collect(Collectors.joining());
    }

    @Test
    void everyLinkLeadsToAFileAndItsHeading() throws IOException {
        List<String> broken = new ArrayList<>();
        for (Path page : pages()) {
            for (MatchResult link :
                    LINK.matcher(Files.readString(page)).results().toList()) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                if (!Files.exists(target)
                        || (link.group(2) != null && !anchors(target).contains(link.group(2)))) {
                    broken.add(page.getFileName() + ": " + link.group());
                }
            }
        }
        assertThat(broken).isEmpty();
    }

    private static List<String> anchors(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.startsWith("#"))
                .map(line -> line.replaceAll("[^\\w -]", "")
                        .strip()
                        .replace(' ', '-')
                        .toLowerCase(Locale.ROOT))
                .toList();
    }
}
