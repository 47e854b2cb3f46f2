package dev.canter.common;

import dev.canter.common.internal.Suggestions;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.SortedMap;
import java.util.TreeMap;

/** Looks up the extensions of one kind, such as environments or trainers, by name. */
public final class Registry<T extends Named> {
    private final String kind;
    private final SortedMap<String, T> byName = new TreeMap<>();

    /**
     * Indexes {@code providers}, usually a {@link ServiceLoader}. Of two with one name, the first wins.
     *
     * @param kind what messages call them, in the singular
     */
    public Registry(String kind, Iterable<? extends T> providers) {
        this.kind = kind;
        for (T provider : providers) byName.putIfAbsent(provider.name(), provider);
    }

    public Optional<T> find(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    /** The extension that setting {@code key} names. For an unknown name, the exception lists the known ones. */
    public T get(String key, String name) {
        return find(name)
                .orElseThrow(() -> new BadInputException(key + " = " + name + ", but there is no such " + kind + "."
                        + Suggestions.didYouMean(name, names()) + " Known: "
                        + (byName.isEmpty() ? "none" : String.join(", ", names()))));
    }

    public List<String> names() {
        return List.copyOf(byName.keySet());
    }

    public List<T> all() {
        return List.copyOf(byName.values());
    }
}
