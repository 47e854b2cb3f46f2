package dev.canter.apps;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class ArchitectureIT {
    private static final String OURS = "dev.canter.";
    private static final Set<String> UNDER_TRAINERS = Set.of("trainer");

    /** What each module may require of the others. The command line may require all. */
    private static final Map<String, Set<String>> ALLOWED = Map.ofEntries(
            entry("env.contract", Set.of()),
            entry("env", Set.of("env.contract")),
            entry("backends.render", Set.of("env")),
            entry("backends.navigation", Set.of("env", "backends.render")),
            entry("backends", Set.of("env", "backends.render", "backends.navigation")),
            entry("inference", Set.of("env.contract")),
            entry("policy", Set.of("env", "inference")),
            entry("gpu", Set.of("policy")),
            entry("transport", Set.of("env.contract")),
            entry("reporting", Set.of("env.contract", "transport")),
            entry("trainer", Set.of("env", "policy", "reporting", "transport")),
            entry("trainer.ppo", UNDER_TRAINERS),
            entry("trainer.ver", UNDER_TRAINERS));

    private final Map<String, ModuleDescriptor> modules = ModuleFinder.of(
                    Stream.of(Processes.MODULE_PATH.split(File.pathSeparator))
                            .map(Path::of)
                            .toArray(Path[]::new))
            .findAll()
            .stream()
            .map(ModuleReference::descriptor)
            .filter(module -> module.name().startsWith(OURS))
            .collect(Collectors.toMap(module -> module.name().substring(OURS.length()), module -> module));

    @Test
    void modulesRequireOnlyThoseBelowThem() {
        assertThat(modules).containsKeys("apps", "env", "trainer.ppo");
        modules.forEach((name, module) -> {
            if (name.equals("apps")) return;
            assertThat(ALLOWED).containsKey(name);
            assertThat(module.requires().stream()
                            .map(ModuleDescriptor.Requires::name)
                            .filter(required -> required.startsWith(OURS))
                            .map(required -> required.substring(OURS.length())))
                    .as(name)
                    .allMatch(ALLOWED.get(name)::contains);
        });
    }

    @Test
    void theEnvironmentContractNeedsNoLibraryAtRunTime() {
        assertThat(modules.get("env.contract").requires())
                .filteredOn(required -> !required.modifiers().contains(ModuleDescriptor.Requires.Modifier.STATIC))
                .allMatch(required ->
                        ModuleFinder.ofSystem().find(required.name()).isPresent());
    }

    @Test
    void noPackageDependsOnItselfThroughOthers() {
        Map<String, Set<String>> uses = packageGraph();
        assertThat(uses.get("dev.canter.apps")).contains("dev.canter.trainer");
        assertThat(uses.get("dev.canter.env")).contains("dev.canter.env.space");

        // Peeling off the packages that use none of the rest leaves the cycles, and what leads into them.
        do {
            uses.values().forEach(used -> used.retainAll(uses.keySet()));
        } while (uses.values().removeIf(Set::isEmpty));

        assertThat(uses).isEmpty();
    }

    private Map<String, Set<String>> packageGraph() {
        String names = modules.values().stream().map(ModuleDescriptor::name).collect(Collectors.joining(","));
        var output = new StringWriter();
        var writer = new PrintWriter(output, true);
        // Annotations are not on the path at run time, but jdeps wants every module that is required.
        String path = Processes.MODULE_PATH + File.pathSeparator + jarOf(Nullable.class);
        int status = ToolProvider.findFirst("jdeps")
                .orElseThrow()
                .run(
                        writer,
                        writer,
                        "-verbose:package",
                        "--multi-release",
                        "25",
                        "--module-path",
                        path,
                        "--add-modules",
                        names,
                        "-include",
                        "dev\\.canter\\..*");
        assertThat(status).as(output.toString()).isZero();
        return Pattern.compile("(?m)^ +(dev\\.canter\\S+) +-> (dev\\.canter\\S+)")
                .matcher(output.toString())
                .results()
                .collect(Collectors.groupingBy(
                        edge -> edge.group(1),
                        TreeMap::new,
                        Collectors.mapping(edge -> edge.group(2), Collectors.toSet())));
    }

    private static Path jarOf(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }
}
