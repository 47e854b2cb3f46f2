package dev.canter.common;

/** An extension that settings pick by name. */
public interface Named {
    String name();
}
