/* Stopping CivetWeb without the wait. */
#pragma once

struct mg_context;

/* As mg_stop(). The address, as digits, and the port are those that it listens on. */
void stop_listening(struct mg_context *context, const char *address, int port);
