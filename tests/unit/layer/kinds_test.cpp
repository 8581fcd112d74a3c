// Every kind of GL image, in both directions.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <utility>

#include "tests/unit/layer/rig.hpp"

namespace glclbench::layer_test {
namespace {

constexpr int kSide = 3;
constexpr std::size_t kLayerBytes = kSide * kSide * 4;

GLuint layered_texture(GLenum target, int layers) {
  GLuint texture = 0;
  glCreateTextures(target, 1, &texture);
  if (target == GL_TEXTURE_CUBE_MAP) {
    glTextureStorage2D(texture, 1, GL_RGBA8, kSide, kSide);
  } else {
    glTextureStorage3D(texture, 1, GL_RGBA8, kSide, kSide, layers);
  }
  glTextureSubImage3D(texture, 0, 0, 0, 0, kSide, kSide, layers, GL_RGBA, GL_UNSIGNED_BYTE,
                      pattern(kLayerBytes * layers).data());
  return texture;
}

// One layer of such a texture.
Bytes layer_of(std::size_t index) {
  const Bytes all = pattern(kLayerBytes * (index + 1));
  return {all.end() - kLayerBytes, all.end()};
}

// Levels of 5x3 and 2x1.
GLuint mipmapped_texture() {
  GLuint texture = 0;
  glCreateTextures(GL_TEXTURE_2D, 1, &texture);
  glTextureStorage2D(texture, 2, GL_RGBA8, 5, 3);
  glTextureSubImage2D(texture, 0, 0, 0, 5, 3, GL_RGBA, GL_UNSIGNED_BYTE, pattern(60).data());
  glTextureSubImage2D(texture, 1, 0, 0, 2, 1, GL_RGBA, GL_UNSIGNED_BYTE, pattern(8, 2).data());
  return texture;
}

GLuint view_of(GLuint texture, GLenum internal, GLuint layer) {
  GLuint view = 0;
  glGenTextures(1, &view);
  glTextureView(view, GL_TEXTURE_2D, texture, internal, 0, 1, layer, 1);
  glTextureParameteri(view, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTextureParameteri(view, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  return view;
}

// Checks what arrives, and leaves other pixels there, which it returns.
Bytes exchange_pixels(const Rig& rig, cl_mem image, cl_mem_object_type type,
                      const Bytes& expected) {
  cl_mem_object_type actual = 0;
  clGetMemObjectInfo(image, CL_MEM_TYPE, sizeof(actual), &actual, nullptr);
  EXPECT_EQ(actual, type);
  EXPECT_EQ(rig.acquire(image), CL_SUCCESS);
  EXPECT_EQ(rig.read_image(image), expected);
  Bytes other = pattern(expected.size(), 99);
  rig.write_image(image, other);
  EXPECT_EQ(rig.release(image), CL_SUCCESS);
  EXPECT_EQ(glGetError(), GL_NO_ERROR);
  return other;
}

TEST(Kinds, ArraysAndVolumesArriveWhole) {
  isolated([] {
    const Rig rig;
    for (const auto& [target, type] : {std::pair{GL_TEXTURE_2D_ARRAY, CL_MEM_OBJECT_IMAGE2D_ARRAY},
                                       std::pair{GL_TEXTURE_3D, CL_MEM_OBJECT_IMAGE3D}}) {
      const GLuint texture = layered_texture(target, 4);
      const Bytes left = exchange_pixels(rig, rig.share(texture, CL_MEM_READ_WRITE, target), type,
                                         pattern(4 * kLayerBytes));
      EXPECT_EQ(read_texture(texture, left.size()), left);
      EXPECT_EQ(rig.share_error(texture), CL_INVALID_GL_OBJECT);
    }
  });
}

TEST(Kinds, ACubeMapGivesOneFace) {
  isolated([] {
    const Rig rig;
    const GLuint cube = layered_texture(GL_TEXTURE_CUBE_MAP, 6);
    const Bytes left =
        exchange_pixels(rig, rig.share(cube, CL_MEM_READ_WRITE, GL_TEXTURE_CUBE_MAP_NEGATIVE_Z),
                        CL_MEM_OBJECT_IMAGE2D, layer_of(5));
    Bytes expected = pattern(5 * kLayerBytes);
    expected.insert(expected.end(), left.begin(), left.end());
    EXPECT_EQ(read_texture(cube, expected.size()), expected);
    EXPECT_EQ(rig.share_error(cube, GL_TEXTURE_CUBE_MAP), CL_INVALID_VALUE);
  });
}

TEST(Kinds, Levels) {
  isolated([] {
    const Rig rig;
    const GLuint texture = mipmapped_texture();
    const Bytes left = exchange_pixels(rig, rig.share(texture, CL_MEM_READ_WRITE, GL_TEXTURE_2D, 1),
                                       CL_MEM_OBJECT_IMAGE2D, pattern(8, 2));
    EXPECT_EQ(read_texture(texture, 8, {}, 1), left);
    EXPECT_EQ(read_texture(texture, 60), pattern(60));
    EXPECT_EQ(rig.share_error(texture, GL_TEXTURE_2D, 2), CL_INVALID_MIP_LEVEL);
    glTextureParameteri(texture, GL_TEXTURE_BASE_LEVEL, 1);
    EXPECT_EQ(rig.share_error(texture), CL_INVALID_MIP_LEVEL);
  });
  isolated([] {
    const Rig rig("no-mip");
    EXPECT_EQ(rig.share_error(mipmapped_texture(), GL_TEXTURE_2D, 1), CL_INVALID_MIP_LEVEL);
  });
}

TEST(Kinds, RectanglesAndRenderbuffers) {
  isolated([] {
    const Rig rig;
    GLuint rectangle = 0;
    glCreateTextures(GL_TEXTURE_RECTANGLE, 1, &rectangle);
    glTextureStorage2D(rectangle, 1, GL_RGBA8, 5, 3);
    glTextureSubImage2D(rectangle, 0, 0, 0, 5, 3, GL_RGBA, GL_UNSIGNED_BYTE, pattern(60).data());
    GLuint renderbuffer = 0;
    glCreateRenderbuffers(1, &renderbuffer);
    glNamedRenderbufferStorage(renderbuffer, GL_RGBA8, 5, 3);
    glCopyImageSubData(rectangle, GL_TEXTURE_RECTANGLE, 0, 0, 0, 0, renderbuffer, GL_RENDERBUFFER,
                       0, 0, 0, 0, 5, 3, 1);
    for (cl_mem image :
         {rig.share(rectangle, CL_MEM_READ_WRITE, GL_TEXTURE_RECTANGLE),
          clCreateFromGLRenderbuffer(rig.context, CL_MEM_READ_WRITE, renderbuffer, nullptr)}) {
      const Bytes left = exchange_pixels(rig, image, CL_MEM_OBJECT_IMAGE2D, pattern(60));
      EXPECT_EQ(rig.fetch(image), left);
    }
  });
}

TEST(Kinds, Views) {
  isolated([] {
    const Rig rig;
    EXPECT_EQ(rig.fetch(rig.share(view_of(layered_texture(GL_TEXTURE_2D_ARRAY, 4), GL_RGBA8, 2))),
              layer_of(2));
    const Texels packed{GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV};
    const GLuint texture = make_texture(5, 3, pattern(60).data(), packed);
    const Bytes left =
        exchange_pixels(rig, rig.share(view_of(texture, GL_R32UI, 0), CL_MEM_READ_WRITE),
                        CL_MEM_OBJECT_IMAGE2D, pattern(60));
    EXPECT_EQ(read_texture(texture, 60, packed), left);
  });
}

TEST(Kinds, MultisampledImagesAreRefused) {
  isolated([] {
    const Rig rig;
    GLuint name = 0;
    glCreateTextures(GL_TEXTURE_2D_MULTISAMPLE, 1, &name);
    glTextureStorage2DMultisample(name, 4, GL_RGBA8, 4, 4, GL_TRUE);
    EXPECT_EQ(rig.share_error(name, GL_TEXTURE_2D_MULTISAMPLE), CL_INVALID_VALUE);
    glCreateRenderbuffers(1, &name);
    glNamedRenderbufferStorageMultisample(name, 4, GL_RGBA8, 4, 4);
    cl_int error = CL_SUCCESS;
    clCreateFromGLRenderbuffer(rig.context, CL_MEM_READ_ONLY, name, &error);
    EXPECT_EQ(error, CL_INVALID_OPERATION);
  });
}

TEST(Kinds, TheWrongPartArrives) {
  isolated([] {
    const Rig rig("", "wrong-part,part=1");
    Bytes twice = layer_of(1);
    twice.resize(2 * kLayerBytes);
    std::copy_n(twice.begin(), kLayerBytes, twice.begin() + kLayerBytes);
    for (const GLenum target : {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_3D}) {
      EXPECT_EQ(rig.fetch(rig.share(layered_texture(target, 2), CL_MEM_READ_ONLY, target)), twice);
    }
    EXPECT_EQ(rig.fetch(rig.share(layered_texture(GL_TEXTURE_CUBE_MAP, 6), CL_MEM_READ_ONLY,
                                  GL_TEXTURE_CUBE_MAP_POSITIVE_Z)),
              layer_of(1));
  });
  isolated([] {
    const Rig rig("", "wrong-part");
    EXPECT_EQ(rig.fetch(rig.share(mipmapped_texture(), CL_MEM_READ_ONLY, GL_TEXTURE_2D, 1)),
              pattern(8));
  });
}

TEST(Writes, AKernelWritesOneImageOfAnAcquire) {
  isolated([] {
    const Rig rig("srgb");
    const char* source = R"(
        kernel void copy(read_only image2d_t from, write_only image2d_t to) {
          int2 at = (int2)(get_global_id(0), get_global_id(1));
          write_imagef(to, at, read_imagef(from, at));
        })";
    for (const Texels texels : {Texels{}, Texels{GL_SRGB8_ALPHA8}, Texels{GL_RG8, GL_RG}}) {
      const Bytes pixels = pattern(texels.order == GL_RG ? 30 : 60);
      const GLuint back = make_texture(5, 3, Bytes(60).data(), texels);
      const std::array images = {rig.share(make_texture(5, 3, pixels.data(), texels)),
                                 rig.share(back, CL_MEM_WRITE_ONLY)};
      ASSERT_EQ(clEnqueueAcquireGLObjects(rig.queue, 2, images.data(), 0, nullptr, nullptr), 0);
      ASSERT_EQ(rig.launch(source, "copy", images[0], images[1]), CL_SUCCESS);
      clFinish(rig.queue);
      EXPECT_EQ(read_texture(back, pixels.size(), texels), Bytes(pixels.size()));
      ASSERT_EQ(clEnqueueReleaseGLObjects(rig.queue, 2, images.data(), 0, nullptr, nullptr), 0);
      EXPECT_EQ(read_texture(back, pixels.size(), texels), pixels);
    }
  });
}

TEST(Writes, ReachAWritableBufferUnlessDropped) {
  isolated([] {
    const Rig rig("", "drop-release,after=1");
    const auto write_twice = [&](cl_mem_flags access) {
      GLuint name = 0;
      glCreateBuffers(1, &name);
      glNamedBufferStorage(name, 9, Bytes(9).data(), 0);
      cl_mem buffer = clCreateFromGLBuffer(rig.context, access, name, nullptr);
      for (const unsigned seed : {1, 2}) {
        rig.acquire(buffer);
        clEnqueueWriteBuffer(rig.queue, buffer, CL_TRUE, 0, 9, pattern(9, seed).data(), 0, nullptr,
                             nullptr);
        rig.release(buffer);
      }
      Bytes in_gl(9);
      glGetNamedBufferSubData(name, 0, 9, in_gl.data());
      return in_gl;
    };
    EXPECT_EQ(write_twice(CL_MEM_WRITE_ONLY), pattern(9, 1));
    EXPECT_EQ(write_twice(CL_MEM_READ_ONLY), Bytes(9));
  });
}

}  // namespace
}  // namespace glclbench::layer_test
