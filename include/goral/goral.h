// All of Goral. Each header below also stands alone.
#ifndef GORAL_GORAL_H
#define GORAL_GORAL_H

// goral::core
#include <goral/anim.h>
#include <goral/animator.h>
#include <goral/base.h>
#include <goral/character.h>
#include <goral/character/body.h>
#include <goral/character/feet.h>
#include <goral/character/ragdoll.h>
#include <goral/character/route.h>
#include <goral/character/walker.h>
#include <goral/draw.h>
#include <goral/font.h>
#include <goral/ik.h>
#include <goral/image.h>
#include <goral/input.h>
#include <goral/map.h>
#include <goral/math.h>
#include <goral/mesh.h>
#include <goral/model.h>
#include <goral/physics.h>
#include <goral/scene.h>
#include <goral/shader.h>
#include <goral/sound.h>
#include <goral/sprite.h>
#include <goral/states.h>

// goral::assets
#include <goral/assets.h>

// goral::goral
#include <goral/app.h>
#include <goral/codecs.h>
#include <goral/render.h>

#endif
