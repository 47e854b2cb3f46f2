/** Where Canter keeps what it fetches and compiles for a user. */
package dev.canter.env.install;
