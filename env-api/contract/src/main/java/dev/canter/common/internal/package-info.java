/** Plumbing that the modules of Canter share among themselves. */
package dev.canter.common.internal;
