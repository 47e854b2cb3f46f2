/** Utilities that Canter's modules share. They are not exported to users. */
package dev.canter.common.internal;
