name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  app:
    strategy:
      fail-fast: false
      matrix:
        # An app runs only on systems as new as the one that built it, so Linux is not the newest.
        system: [ubuntu-24.04, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"

      - name: Install a virtual display and microphone
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq xvfb xdotool x11-xkb-utils pulseaudio pulseaudio-utils \
            libasound2-plugins libportaudio2 openssl

      - name: Check
        # Only Linux has the virtual devices. Without CI set, the tests that need them skip.
        run: |
          [[ $RUNNER_OS == Linux ]] || unset CI
          python scripts/check.py

      - name: Build the app, and try it
        if: ${{ !cancelled() }}
        id: build
        run: |
          python scripts/package.py
          programs=$([[ $RUNNER_OS == Windows ]] && echo Scripts || echo bin)
          ".venv/$programs/python" -m pytest tests/systems/check_app.py

      - name: Pack it, with its links and permissions
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        run: |
          mkdir packed
          case $RUNNER_OS in
            Linux) tar -czf packed/voicegame.tar.gz -C dist voicegame ;;
            macOS) ditto -c -k --keepParent dist/voicegame.app packed/voicegame.zip ;;
            Windows) mv dist/voicegame packed ;;
          esac

      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        with:
          name: voicegame-${{ runner.os }}-${{ runner.arch }}
          path: packed
          include-hidden-files: true
          if-no-files-found: error
