package dev.canter.config;

import dev.canter.common.internal.SnakeCase;
import java.util.List;
import java.util.ServiceLoader;
import java.util.SortedMap;
import java.util.TreeMap;

/** A service that lists records for {@link Setting}s of an interface type. Users pick one by its name in snake case. */
public interface Variants {
    List<Class<? extends Record>> records();

    /** The records of all providers that implement {@code type}, by name. Of two with one name, the first wins. */
    static SortedMap<String, Class<? extends Record>> of(Class<?> type) {
        var byName = new TreeMap<String, Class<? extends Record>>();
        for (Variants provider : ServiceLoader.load(Variants.class)) {
            for (Class<? extends Record> record : provider.records()) {
                if (type.isAssignableFrom(record)) {
                    byName.putIfAbsent(SnakeCase.of(record.getSimpleName()), record);
                }
            }
        }
        return byName;
    }
}
