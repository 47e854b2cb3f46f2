package dev.canter.env.conformance;

/** One promise of the environment contract. Its number never changes. */
public record Statement(int number, String title, String text) {}
