# The conda package. `pixi run package` builds it from this clone's last commit.
context:
  version: 0.1.0
  clang: 22.1.0

package:
  name: cognate
  version: ${{ version }}

source:
  git: ${{ env.get("COGNATE_GIT_URL") }}
  # Without it, a second build would take the commit that the first one cached.
  rev: ${{ env.get("COGNATE_GIT_REV") }}

build:
  script:
    env:
      # The build's environment is cleared, and npm may need this behind a proxy.
      NODE_EXTRA_CA_CERTS: ${{ env.get("NODE_EXTRA_CA_CERTS", default="") }}
    content:
      - (cd third_party && npm ci --ignore-scripts --legacy-peer-deps --no-audit --no-fund)
      - >-
        cmake -S . -B build -G Ninja -DCMAKE_BUILD_TYPE=Release -DBUILD_TESTING=OFF
        -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_LINKER_TYPE=MOLD
        -DCMAKE_CXX_FLAGS="-isystem $PREFIX/include" -DCMAKE_PREFIX_PATH="$PREFIX"
        -DCMAKE_INSTALL_PREFIX="$PREFIX"
      - cmake --build build --parallel "$CPU_COUNT"
      - cmake --install build --strip

# The versions are those of pixi.toml, but for the C and C++ libraries.
requirements:
  build:
    - clangxx ${{ clang }}.*
    - cmake 4.4.4.*
    - cxx-compiler 2.0.0.*
    - mold 2.40.4.*
    - ninja 1.13.2.*
    - nodejs 26.10.0.*
    - pkg-config 0.29.2.*
    - sysroot_linux-64 2.34.*
  host:
    - clangdev ${{ clang }}.*
    - cli11 2.7.2.*
    - fmt 12.1.0.*
    - libboost-devel 1.91.0.*
    - libcurl 8.23.0.*
    - libstdcxx-devel_linux-64 16.2.0.*
    - libtorch 2.14.1.* cpu_mkl*
    - libtree-sitter 0.26.9.*
    - libuv 1.52.*
    - libxml2-devel 2.15.4.*
    - llvmdev ${{ clang }}.*
    - mimalloc 3.2.7.*
    - nlohmann_json 3.12.0.*
    - openssl 3.6.5.*
    - pcre2 10.47.*
    - simdutf 8.2.0.*
    - sqlite 3.53.4.*
    - sysroot_linux-64 2.34.*
    - tbb-devel 2023.1.0.*
    - tomlplusplus 3.3.0.*
    - xxhash 0.8.3.*
    - zlib 1.3.2.*
  run:
    - __glibc >=2.34
    - clang-22 ${{ clang }}.* # for its headers
    - git >=2.31
    - libclang-cpp22.1 ${{ clang }}.*
    - libllvm22 ${{ clang }}.*
    - libstdcxx >=16
    - mimalloc 3.2.7.*
    - tomlplusplus 3.3.0.*
  ignore_run_exports:
    from_package: [libboost-devel, libtree-sitter, libxml2-devel, xxhash]

tests:
  - script:
      - cognate doctor

about:
  summary: Finds duplicated code within and across languages
  license: Apache-2.0
  license_file: [LICENSE, models/weights/NOTICE.md]
