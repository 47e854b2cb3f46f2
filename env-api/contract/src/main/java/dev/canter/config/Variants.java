package dev.canter.config;

import dev.canter.common.internal.SnakeCase;
import java.util.List;
import java.util.ServiceLoader;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A service that offers records for the {@link Setting} components whose type is an interface. Settings choose one by
 * its simple name in snake case.
 */
public interface Variants {
    List<Class<? extends Record>> records();

    /** The offered records that implement {@code type}, by name. Of two with one name, the first wins. */
    static SortedMap<String, Class<? extends Record>> of(Class<?> type) {
        var byName = new TreeMap<String, Class<? extends Record>>();
        for (Variants offer : ServiceLoader.load(Variants.class)) {
            for (Class<? extends Record> record : offer.records()) {
                if (type.isAssignableFrom(record)) {
                    byName.putIfAbsent(SnakeCase.of(record.getSimpleName()), record);
                }
            }
        }
        return byName;
    }
}
