#pragma once

#include "app/canvas.h"

/* Glides the canvas after the agent for as long as the player says to follow it. */
void cb_camera_attach(CbCanvas *canvas, CbSession *session);
